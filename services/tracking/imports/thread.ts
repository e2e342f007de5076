// The entry point of a thread that reads files, so that no file holds up other people's requests.
import { parentPort } from 'node:worker_threads';
import { Refusal, type RefusalData } from '#shared/contracts/refusal.js';
import { FileReader } from './file-reader.js';

export type Method = keyof FileReader;

export interface Order {
  method: Method;
  argument: never;
}

export type Answer = { result: never } | { refusal: RefusalData } | { error: unknown };

const reader = new FileReader();

async function obey({ method, argument }: Order): Promise<void> {
  try {
    parentPort?.postMessage({ result: await reader[method](argument) });
  } catch (error) {
    parentPort?.postMessage(error instanceof Refusal ? { refusal: error.data } : { error });
  }
}

parentPort?.on('message', (order: Order) => void obey(order));

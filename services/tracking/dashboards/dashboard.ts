export interface Dashboard {
  id: string;
  name: string;
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

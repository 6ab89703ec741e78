export const starting = 0,
  others = 0;

import type { DataDocument, DataFormat } from './model.ts';

export const unreadable = (format: DataFormat): DataDocument => ({
  format,
  root: undefined,
  errors: [],
  doubts: [],
  unloadable: [],
  readable: false,
  duplicates: [],
});

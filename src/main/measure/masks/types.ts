export interface Masks {
  origin: 'given' | 'derived';
}

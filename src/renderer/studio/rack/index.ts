export { Drops } from './Drops.tsx';
export { Rack } from './Rack.tsx';

export { Rack } from './Rack.tsx';

export { cutOut as default } from './cut-out.ts';

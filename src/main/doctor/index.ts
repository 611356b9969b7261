export { type Checked, describeDiagnosis, diagnose } from './diagnose.ts';

export { importVerdicts, type ReturnedFile, returnedAt } from './import.ts';
export { writeSeatPacket } from './seat-packet.ts';
export { writePacket } from './write.ts';

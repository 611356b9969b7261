export { BinPage } from './BinPage.tsx';
export { LotMending, RemovedLotNotice, TakeMending } from './Mending.tsx';
export { offerUndo, RemoveButton, UndoOffer } from './Undo.tsx';

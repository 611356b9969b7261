export { Closing } from './Closing.tsx';
export { KindFields, OwnQuestions, typedKind } from './KindFields.tsx';
export { OpenRound } from './OpenRound.tsx';
export { OpenRoundDialog } from './OpenRoundDialog.tsx';
export { ResultsPage } from './ResultsPage.tsx';

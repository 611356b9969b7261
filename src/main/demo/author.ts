/** Of the demo's takes. Not the user, who must be free to judge. */
export const DEMO_AUTHOR = 'Sweatbox demo';

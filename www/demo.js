// Only the demo's own manners. The form needs none of this to work with Linda.
import { find, offerSentences, showSubmits } from "/site.js";

const form = find("#signup", HTMLFormElement);
const linda = window.Linda.get(form);
if (linda) offerSentences(linda);
showSubmits(form);

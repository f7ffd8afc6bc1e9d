// The dashboard's tests share one browser and one server, which saves starting them for each file.

import "./dashboard/problem-form.js";
import "./dashboard/files.js";
import "./dashboard/estimates.js";
import "./dashboard/reading.js";
import "./dashboard/links.js";
import "./dashboard/history.js";
import "./dashboard/drawing.js";
import "./dashboard/event-consistency.js";
import "./dashboard/legibility.js";
import "./dashboard/presenting.js";
import "./dashboard/repeat-checks.js";
import "./dashboard/depth-limits.js";
import "./dashboard/playback.js";
import "./dashboard/practice.js";
import "./dashboard/practice-scoring.js";
import "./dashboard/grading.js";
import "./dashboard/grids.js";
import "./dashboard/accessibility.js";
import "./dashboard/security.js";
import "./dashboard/phone.js";
import "./dashboard/language.js";
import "./dashboard/iframe.js";
import "./dashboard/failures.js";
import "./dashboard/reworded-refusals.js";
import "./dashboard/proxy.js";
import "./dashboard/large-searches.js";

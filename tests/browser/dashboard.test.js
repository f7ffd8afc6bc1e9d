// The dashboard's tests share one browser and one server, which saves starting them for each file.

import "./dashboard/posing.js";
import "./dashboard/files.js";
import "./dashboard/estimates.js";
import "./dashboard/links.js";
import "./dashboard/keeping.js";
import "./dashboard/seeing.js";
import "./dashboard/moments.js";
import "./dashboard/fitting.js";
import "./dashboard/attention.js";
import "./dashboard/repeats.js";
import "./dashboard/depth.js";
import "./dashboard/playback.js";
import "./dashboard/practice.js";
import "./dashboard/scoring.js";
import "./dashboard/grading.js";
import "./dashboard/grids.js";
import "./dashboard/access.js";
import "./dashboard/phone.js";
import "./dashboard/language.js";
import "./dashboard/framing.js";
import "./dashboard/failures.js";
import "./dashboard/reworded-refusals.js";
import "./dashboard/proxy.js";
import "./dashboard/large.js";

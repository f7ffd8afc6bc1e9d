// The dashboard in Firefox and WebKit. These tests share one of each, and one server.

import "./engines/flows.js";
import "./engines/history.js";
import "./engines/appearance.js";

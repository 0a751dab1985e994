// A Worker that draws a figure, and posts its SVG to the page.
import { plotDistributions } from "gefkit/plot";

postMessage(plotDistributions({ "<coin>": [0.25, 0.75] }).outerHTML);

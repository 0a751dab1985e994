export { Displayable, displayHooks, renderView, VIEW, type Viewable, withView } from "./displayable.ts";
export { formatCell, formatCount } from "./format.ts";
export { show } from "./show.ts";
export { type TableView, tabulateColumns, tabulateRows, type View } from "./view.ts";

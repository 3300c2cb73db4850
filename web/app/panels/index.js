// The workbench's panels, in the rail's order.
//
// To add one:
// 1. Write a class that implements `Panel` (../types.d.ts) in a module here; view.js is an example.
//    It is made once, with the `Bench`: the viewer, the workspace, the settings and `redraw`.
// 2. Build its content from ../views/controls.js and fields.js. `bench.option(name)` binds a
//    control to an option, and `bench.setting(name, initial)` to a value of the panel's own; both
//    last between visits. After any other change of state, call `bench.redraw()`.
// 3. Its key, and those of its `commands`, stand in ../shortcuts.js under the same names.
// 4. List it below. If it has styles of its own, import their file in panels.css.
import { CheckPanel } from './check/panel.js';
import { ExportPanel } from './export.js';
import { LightPanel } from './light/panel.js';
import { MaterialsPanel } from './materials/panel.js';
import { ObjectsPanel } from './objects/panel.js';
import { PartsPanel } from './parts/panel.js';
import { MeasurePanel } from './survey/measure.js';
import { SectionPanel } from './survey/section.js';
import { ViewPanel } from './view.js';

/** @import { Bench, Panel } from '../types.js' */

/** @type {(new (bench: Bench) => Panel)[]} */
export const PANELS = [
  ViewPanel,
  PartsPanel,
  MaterialsPanel,
  MeasurePanel,
  SectionPanel,
  CheckPanel,
  ExportPanel,
  LightPanel,
  ObjectsPanel,
];

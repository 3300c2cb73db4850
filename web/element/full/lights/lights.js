// Decides which lights shine: a script's, else the models' own, else a preset's.
import { badArgument, OPTIONS } from '../../options.js';
import { completeLight, MAX_LIGHTS, packLight } from './light.js';
import { GLOW, PRESETS } from './presets.js';

/** @import { Light, Vector } from '../../../loader/types.js' */
/** @import { Mirror } from '../../mirror.js' */
/** @import { Model } from '../../scene.js' */
/** @import { Feature, Workshop } from '../types.js' */

/** @param {Light[]} lights */
const countOf = (lights) => lights.filter(({ type }) => type !== 'ambient').length;

/** A model's bad light must not stop the picture. @param {Light} light */
function ifUsable(light) {
  try {
    return [completeLight(light)];
  } catch {
    return [];
  }
}

/** The way that a light shines from so many degrees right of the camera, and above it. @param {string} angles @returns {Vector} */
function directionFrom(angles) {
  const [right, up] = angles.split(' ').map((degrees) => (Number(degrees) * Math.PI) / 180);
  return [-Math.sin(right) * Math.cos(up), -Math.sin(up), -Math.cos(right) * Math.cos(up)];
}

/** @param {Workshop} workshop */
const settingsOf = ({ host: { options }, viewport }) =>
  String([options.lighting, options.keyLight, options.exposure, viewport.upAxis]);

/** @implements {Feature} */
export class Lights {
  #workshop;
  /** @type {Light[] | null} */
  #given = null;
  #lighting;
  /** The options that the engine's lights were last made from. */
  #settings;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.#workshop = workshop;
    this.#lighting = workshop.host.options.lighting;
    this.#settings = settingsOf(workshop);
  }

  /** @param {Light[] | null} [lights] */
  set(lights) {
    if (lights && !Array.isArray(lights)) throw badArgument('The lights must be an array.');
    const given = lights ? Array.from(lights, completeLight) : null;
    if (given && countOf(given) > MAX_LIGHTS)
      throw badArgument(`There can be ${MAX_LIGHTS} lights, not ${countOf(given)}.`);
    this.#given = given;
    this.#announce();
  }

  #announce() {
    const { emit, viewport } = this.#workshop;
    viewport.painter.touch();
    viewport.invalidate();
    emit('lights-change', null);
  }

  list() {
    return structuredClone(this.#choose([...this.#workshop.stage.opened.models.values()]));
  }

  /** @param {Model[]} models */
  #choose(models) {
    const { lighting, keyLight } = this.#workshop.host.options;
    const lights = [...(this.#given ?? this.#automatic(models, lighting).flatMap(ifUsable))];
    const key = lights.findIndex(({ type }) => type === 'directional');
    if (key >= 0 && keyLight !== 'auto')
      lights[key] = { ...lights[key], space: 'camera', direction: directionFrom(keyLight) };
    return lights;
  }

  /** @param {Model[]} models @param {'auto' | keyof typeof PRESETS} lighting @returns {Light[]} */
  #automatic(models, lighting) {
    const own = models.flatMap(({ lights = [] }, model) =>
      lights.map((light) => ({ ...light, model })),
    );
    if (lighting !== 'auto' || !own.length)
      return PRESETS[lighting === 'auto' ? 'studio' : lighting](this.#workshop.viewport.upAxis);
    const ambient = own.filter(({ type }) => type === 'ambient');
    const others = own.filter(({ type }) => type !== 'ambient').slice(0, MAX_LIGHTS);
    return [...others, ...(ambient.length ? ambient : [GLOW])];
  }

  /** @param {Mirror} mirror */
  update(mirror) {
    const { gpu, host, scene, stage, viewport } = this.#workshop;
    // A load draws its models before they count as open.
    const all = viewport.painter.loading ? scene.models : stage.opened.models.values();
    const models = [...all].filter(({ visible }) => visible);
    const { exposure } = host.options;
    const numbers = this.#choose(models).flatMap((light) =>
      packLight(light, mirror.slotOf(models[light.model ?? -1]) ?? -1, exposure),
    );
    gpu.call('set_lights', { lights: Float64Array.from(numbers) });
  }

  /** A light goes with the model that carries it. @param {(index: number) => number} renumber */
  onRenumbered(renumber) {
    if (!this.#given?.some(({ model }) => model !== undefined)) return;
    this.#given = this.#given
      .map((light) =>
        light.model === undefined ? light : { ...light, model: renumber(light.model) },
      )
      .filter(({ model }) => model !== -1);
    this.#announce();
  }

  onOptions() {
    const { lighting } = this.#workshop.host.options;
    if (lighting !== this.#lighting) this.#given = null;
    const settings = settingsOf(this.#workshop);
    if (settings === this.#settings) return;
    [this.#lighting, this.#settings] = [lighting, settings];
    this.#announce();
  }

  view() {
    const { lightPath, vertexColors, normalMapGreen } = this.#workshop.host.options;
    return {
      lightPath: OPTIONS.lightPath.values?.indexOf(lightPath),
      vertexColors: OPTIONS.vertexColors.values?.indexOf(vertexColors),
      greenDown: normalMapGreen === 'down',
    };
  }
}

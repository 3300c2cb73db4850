import { html } from 'lit';
import { Cloud, Lamp, Lightbulb, Sun, Trash2 } from 'lucide';
import { toCss } from '../../../element/full/lights/colors.js';
import { MAX_LIGHTS } from '../../../element/full/lights/light.js';
import { button, hint, icon, iconButton, section } from '../../views/controls.js';
import { choiceRow, segments, selectRow, sliderRow, switchRow } from '../../views/fields.js';
import { anglesOf, lightBall } from './ball.js';
import { lightFields, newLight } from './editor.js';

/** @import { Light } from '../../../loader/types.js' */
/** @import { Bench, Panel } from '../../types.js' */

const PRESETS = {
  auto: { label: 'Auto', tip: "The model's own lights, or else the studio's" },
  studio: 'Studio',
  headlight: 'Headlight',
  outdoor: 'Outdoor',
};

const TYPES = {
  directional: { name: 'Sun', icon: Sun },
  point: { name: 'Point', icon: Lightbulb },
  spot: { name: 'Spot', icon: Lamp },
  ambient: { name: 'Ambient', icon: Cloud },
};

/** @implements {Panel} */
export class LightPanel {
  id = 'light';
  title = 'Light';
  icon = Sun;
  #bench;
  /** @type {Light[]} */
  #lights = [];
  #chosen = -1;
  #isOpen = false;
  #isEdited = false;
  /** @type {string | undefined} */
  #model;

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    bench.viewer.addEventListener('lights-change', () => this.#read());
  }

  onOpen() {
    this.#isOpen = true;
    this.#read();
  }

  onClose() {
    this.#isOpen = false;
  }

  /** Lights that were placed round one model would hide those of the next, and miss it. */
  onModel() {
    const { viewer } = this.#bench;
    const model = viewer.report?.models[0];
    if (this.#isEdited && model !== this.#model) viewer.setLights();
    this.#isEdited &&= model === this.#model;
    this.#model = model;
    this.#read();
  }

  async #read() {
    if (!this.#isOpen) return;
    this.#lights = await this.#bench.viewer.lights();
    this.#bench.redraw();
  }

  /** The list has the key light where it was dragged to. @param {Light[]} lights */
  async #write(lights) {
    this.#lights = lights;
    this.#isEdited = true;
    await this.#bench.viewer.setLights(lights);
    this.#bench.workspace.setOptions({ keyLight: 'auto' });
  }

  /** @param {Bench['viewer']['options']['lighting']} lighting */
  #choosePreset(lighting) {
    this.#chosen = -1;
    this.#bench.workspace.setOptions({ lighting, keyLight: 'auto' });
    this.#bench.viewer.setLights();
  }

  render() {
    const bench = this.#bench;
    const { lighting } = bench.viewer.options;
    const reset = () => {
      bench.workspace.setOptions({ exposure: 1 });
      this.#choosePreset(lighting);
    };
    return [
      section(
        'Lighting',
        [
          segments(
            'Lighting',
            { value: lighting, onChange: (value) => this.#choosePreset(value) },
            PRESETS,
          ),
          this.#ball(),
          sliderRow('Exposure', bench.option('exposure'), {
            min: 0.1,
            max: 10,
            isLogarithmic: true,
            format: (exposure) => `${Number(exposure.toPrecision(2))}×`,
          }),
        ],
        button('Reset', reset, { kind: 'quiet' }),
      ),
      section('Shadows', [
        switchRow('From the key light', bench.option('shadows')),
        switchRow('On the ground', bench.option('groundShadow')),
        switchRow('In corners', bench.option('ambientOcclusion')),
      ]),
      section(`Lights (${this.#lights.length})`, [this.#adders(), this.#list()]),
      this.#editor(),
      section('Rendering', [
        choiceRow('Normal maps', bench.option('normalMapGreen'), { up: 'OpenGL', down: 'DirectX' }),
        selectRow('Path', bench.option('lightPath'), {
          auto: 'Auto',
          forward: 'Forward',
          deferred: 'Deferred',
        }),
      ]),
    ];
  }

  #ball() {
    const key = this.#lights.find(({ type }) => type === 'directional');
    if (!key?.direction) return hint('Add a sun to have a key light, which casts the shadows.');
    const { value, onChange } = this.#bench.option('keyLight');
    // One that is fixed to the scene has no place of its own on the ball.
    const resting = key.space === 'camera' ? anglesOf(key.direction.map((each) => -each)) : null;
    return lightBall({
      value: value === 'auto' ? resting : value.split(' ').map(Number),
      onChange: (angles) => onChange(`${angles?.join(' ')}`),
    });
  }

  #adders() {
    const add = (/** @type {Light['type']} */ type) => {
      this.#chosen = this.#lights.length;
      this.#write([...this.#lights, newLight(type, this.#bench.viewer.camera)]);
    };
    const disabled = this.#lights.length >= MAX_LIGHTS;
    return html`<div class="adders" role="group" aria-label="Add a light">
      ${Object.entries(TYPES).map(([type, { name, icon: shape }]) =>
        button(name, () => add(/** @type {Light['type']} */ (type)), {
          icon: shape,
          tip: 'Add',
          disabled,
        }),
      )}
    </div>`;
  }

  #list() {
    const choose = (/** @type {number} */ index) => {
      this.#chosen = index === this.#chosen ? -1 : index;
      this.#bench.redraw();
    };
    return html`<div class="lights" role="group" aria-label="Lights">
      ${this.#lights.map(
        ({ type, color }, index) =>
          html`<button
            class="quiet"
            aria-pressed=${index === this.#chosen}
            @click=${() => choose(index)}
          >
            ${icon(TYPES[type].icon)}<span class="name">${this.#nameOf(index)}</span>
            <i .style=${`background: ${toCss(color)}`}></i>
          </button>`,
      )}
    </div>`;
  }

  /** @param {number} index */
  #nameOf(index) {
    const { name, type } = this.#lights[index];
    return name ?? `${TYPES[type].name} ${index + 1}`;
  }

  #editor() {
    const [lights, index] = [this.#lights, this.#chosen];
    if (!lights[index]) return null;
    const change = (/** @type {Partial<Light>} */ changes) =>
      this.#write(lights.map((light, at) => (at === index ? { ...light, ...changes } : light)));
    const remove = () => {
      this.#chosen = -1;
      this.#write(lights.filter((_, at) => at !== index));
    };
    return section(
      this.#nameOf(index),
      lightFields(lights[index], this.#bench.viewer, change),
      iconButton(Trash2, 'Remove light', remove),
    );
  }
}

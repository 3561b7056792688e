/** The inspector's page. It draws the picture that it is sent, and computes no size or cut. */
import type { Picture, Place } from '../../server/src/protocol';
import type { ToPage } from '../src/panel/messages';
import { moveFocus, settleTabStops } from './arrows';
import { barView } from './bar';
import { dialsView } from './dials';
import { classes, draw, sketch, text, type Sketch } from './dom';
import { editor } from './editor';
import { gaugesView } from './gauges';
import { historyView } from './history';
import { heaviestView, reachView } from './tables';

const NO_WORKSPACE = 'There are no instruction files here, such as AGENTS.md or SOUL.md.';

function headerView({ title, basis, verdict, headlines, dials }: Picture<Place>): Sketch {
  return sketch('header', {}, [
    sketch('div', { class: 'title' }, [
      sketch('h1', {}, title),
      dials.some(({ isTrial }) => isTrial) && text('badge', 'trial limits'),
    ]),
    sketch('p', { class: 'note' }, [
      text(classes('verdict', verdict.isFault && 'fault'), verdict.text),
      text('basis', ` · ${basis}`),
    ]),
    sketch(
      'div',
      { class: 'headlines' },
      headlines.map(({ figure, label }) =>
        sketch('p', { class: 'headline' }, [sketch('strong', {}, figure), text('note', label)]),
      ),
    ),
  ]);
}

function pageView(message: ToPage): Sketch[] {
  const { picture } = message;
  if (!picture) return [sketch('p', { class: 'note' }, NO_WORKSPACE)];
  const notes = picture.notes.map((words) => sketch('p', { class: 'note' }, words));
  return [
    headerView(picture),
    barView(picture.bar),
    gaugesView(picture, dialsView(picture.dials, message)),
    sketch('div', { class: 'pair' }, [reachView(picture.reach), heaviestView(picture.heaviest)]),
    ...(picture.history ? [historyView(picture.history)] : []),
    sketch('footer', {}, notes),
  ];
}

const root = document.querySelector('main') as HTMLElement;
let state = editor.getState() ?? { scroll: 0 };

addEventListener('message', ({ data, origin }: MessageEvent<ToPage>) => {
  if (origin !== window.origin) return;
  const isFirst = !root.hasChildNodes();
  draw(root, pageView(data));
  settleTabStops();
  if (isFirst) scrollTo(0, state.scroll);
  if (data.uri !== state.uri) editor.setState((state = { ...state, uri: data.uri }));
});
addEventListener('scrollend', () => editor.setState((state = { ...state, scroll: scrollY })));
addEventListener('keydown', moveFocus);
addEventListener('focusin', settleTabStops);
editor.postMessage({ type: 'ready' });

import { find, h, svg } from "./dom.js";

const FLIGHT = { duration: 380, easing: "ease-in-out", fill: /** @type {const} */ ("backwards") };

/**
 * A solid wire from each thread to the connection that it is on, and a dotted one to where it waits.
 * @param {Position} position
 */
export function drawWires({ threads }) {
  const layer = find("#diagram").children[0];
  const origin = layer.getBoundingClientRect();
  const wires = threads
    .filter((thread) => thread.connection > 0 || thread.state === "waits")
    .map(({ number, connection, state }) => {
      const from = find(`#thread${number}`).getBoundingClientRect();
      const to = find(connection > 0 ? `#replies${connection}` : ".guard").getBoundingClientRect();
      const [x1, y1] = [from.right - origin.x, from.y + from.height / 2 - origin.y];
      const [x2, y2] = [to.left - origin.x, to.y + to.height / 2 - origin.y];
      const bend = (x1 + x2) / 2;
      return svg("path", { class: `t${number} ${state}`, d: `M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${x2} ${y2}` });
    });
  layer.replaceChildren(...wires);
}

/**
 * Moves the last request or reply across the diagram.
 * @param {Position} position
 */
export function animateLastMove({ moves }) {
  const move = moves.at(-1);
  if (!move || matchMedia("(prefers-reduced-motion)").matches) return;
  const card = find(`#thread${move.thread}`);
  if (!move.message) {
    shake(move.thread);
    return;
  }
  const connection = find(`#replies${move.connection}`);
  const { left, right, y, height } = connection.getBoundingClientRect();
  const middle = y + height / 2;
  const replies = [...connection.querySelectorAll(".reply")];
  if (move.kind === "write") {
    const request = h(`code.request.t${move.thread}`, move.message.text);
    document.body.append(request);
    const start = card.getBoundingClientRect();
    const route = [
      offset(request, start.right - start.width / 2, start.y + start.height / 2),
      offset(request, left, middle),
      offset(request, right, middle),
    ];
    request.animate(route, FLIGHT).onfinish = () => request.remove();
    find(".redis").animate([{}, { filter: "brightness(1.6)" }, {}], { ...FLIGHT, delay: FLIGHT.duration / 2 });
    const reply = replies.at(-1);
    reply?.animate([{ ...offset(reply, right, middle), opacity: 0 }, { opacity: 1, offset: 0.2 }, {}], {
      ...FLIGHT,
      delay: FLIGHT.duration,
    });
  } else {
    const got = [...card.querySelectorAll(".got")].at(-1);
    got?.animate([offset(got, left + height, middle), {}], FLIGHT);
    for (const reply of replies) reply.animate([{ transform: "translateX(105%)" }, {}], FLIGHT);
  }
}

/**
 * The keyframe that puts an element's centre at a point of the window.
 * @type {(element: Element, x: number, y: number) => Keyframe}
 */
function offset(element, x, y) {
  const box = element.getBoundingClientRect();
  return { transform: `translate(${x - box.x - box.width / 2}px, ${y - box.y - box.height / 2}px)` };
}

/** @param {number} thread one that cannot move */
export function shake(thread) {
  const frames = [0, 0.5, -0.3, 0.2, 0].map((rem) => ({ transform: `translateX(${rem}rem)` }));
  find(`#thread${thread}`).animate(frames, 300);
}

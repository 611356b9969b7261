// Adds frame stepping to each strip. The page is whole without it.
for (const strip of document.querySelectorAll('.strip')) {
  const video = strip.querySelector('video');
  const numbers = strip.dataset.numbers.split(' ');
  const [fps, frames] = [Number(strip.dataset.fps), numbers.length];
  const frame = () => Math.min(Math.floor(video.currentTime * fps + 0.001), frames - 1);
  const step = (by) => {
    video.pause();
    video.preload = 'auto';
    // The middle of a frame is safe from rounding.
    video.currentTime = (((frame() + by + frames) % frames) + 0.5) / fps;
    show();
  };
  const count = document.createElement('span');
  const show = () => {
    count.textContent = `Frame ${numbers[frame()]}`;
  };
  const button = (textContent, by) =>
    Object.assign(document.createElement('button'), { textContent, onclick: () => step(by) });
  strip.querySelector('.stepper').prepend(button('Back', -1), button('Step', 1), count);
  video.addEventListener('timeupdate', show);
  strip.addEventListener('keydown', (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    step(by);
  });
  show();
}

// Paper cannot be unfolded.
addEventListener('beforeprint', () => {
  for (const folded of document.querySelectorAll('.notice details, #bag details')) folded.open = true;
});

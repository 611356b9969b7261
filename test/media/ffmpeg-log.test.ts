// ffmpeg 9's threads splice their lines about one run in sixty, which no real run can be made to show.
import { expect, test } from 'vitest';
import { complaintFinder, parseReport, REPORT_LINE } from '../../src/main/media/ffmpeg/log.ts';

const SHOWINFO = '[Parsed_showinfo_1 @ 0x7f00] [info]';

test('a picture and its colour are read from lines that other messages broke into', () => {
  const lines = [
    `${SHOWINFO} config in time_base: 1/24, frame_rate: 24/1`,
    '[info]   Stream #0:0n:   0 pts:     12 pts_time:0.5 fmt:yuv420p10le cl:left sar:1/1 s:160x90 i:P',
    `${SHOWINFO} color_range:tv color_space:bt2020ncframe=0`,
    ' color_primaries:bt2020  Metadata:',
    `${SHOWINFO}  color_trc:arib-std-b67`,
  ];
  expect(parseReport(lines.filter((line) => REPORT_LINE.test(line)))).toMatchObject({
    colour: { matrix: 'bt2020', primaries: 'bt2020', transfer: 'arib-std-b67' },
    pictures: [{ seconds: 0.5, width: 160, height: 90 }],
  });
});

test('damage is noticed in the middle of a line, but not in a name or a title', () => {
  const spliced = `${SHOWINFO} color_range:pc color_space:bt470bgoverread 8`;
  const lines = [
    "[info] Input #0, mov, from 'file:/shots/corrupt mayor.mov':",
    '[info]     title           : The corrupt mayor',
    '[info] Stream mapping:',
    "[info] Output #0, rawvideo, to 'file:/corrupt mayor/cache/draft':",
    spliced,
  ];
  expect(lines.filter(complaintFinder())).toEqual([spliced]);
});

// What report_page/html_report.cpp puts in the page.

interface ReportData {
  version: string;
  reference: { label: string; description: string; width: number; height: number };
  options: Record<string, string>;
  scoredOn: string;
  caveats: string[];
  /** Each point stands for `stretch` scored frames, from the reference frame and time given. */
  timeline: { frames: number[]; times: number[] | null; stretch: number };
  scoreSteps: number[];
  encodes: Encode[];
  contests: Contest[];
  groups: Group[];
  worstFrames: WorstFrame[];
  /** Where on the heat map's scale, from 0 to 1, a picture evenly as bad as each score lies. */
  heatScale: { score: number; level: number; color: [number, number, number] }[];
  pictureFault: string;
}

interface Encode {
  label: string;
  description: string;
  group: string;
  bitrate: number | null;
  frames: number;
  statistics: Record<"min" | "p5" | "p25" | "median" | "mean" | "p75" | "p95" | "max", number>;
  overTime: Record<"mean" | "lowest", (number | null)[]>;
  /** At each of `scoreSteps`. */
  percentAtOrBelow: number[];
}

/** The first encode less the second. With no frames in common, the figures are null. */
interface Contest {
  first: number;
  second: number;
  frames: number;
  mean: number | null;
  won: number | null;
  lost: number | null;
  interval: [number, number] | null;
}

/** Every group but the first, the anchor, has a BD-rate or a fault. */
interface Group {
  name: string;
  curve: [bitrate: number, score: number][];
  /** Changes in bitrate are percentages: the mean from score `low` to `high`, and at each. */
  bdRate?: { percent: number; low: number; high: number; atLow: number; atHigh: number };
  fault?: string;
}

interface WorstFrame {
  encode: number;
  frame: number;
  time: number | null;
  score: number;
  detail: [x: number, y: number, width: number, height: number];
  /** The reference, the encode and the heat map, as data URLs; or none. */
  pictures: { overview: string; detail: string }[];
}

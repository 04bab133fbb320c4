// What html_report.cpp and clip_data.cpp put in the page. Frames are the reference's unless a
// comment says otherwise.

interface ReportData {
  version: string;
  verdict: string[];
  /** Where on the heat map's scale, from 0 to 1, a picture evenly as bad as each score lies. */
  heatScale: { score: number; level: number; color: [number, number, number] }[];
  /** These two are the summary's `bd_rates` and `groups`. */
  bdRates: BdRate[];
  encoders: Encoder[];
  clips: ClipData[];
}

/** With no clip, it is the total of so many `clips`. With no percent, it has a reason. */
interface BdRate {
  clip: string | null;
  group: string;
  anchor: string;
  percent: number | null;
  reason?: string;
  lowest_score?: number;
  highest_score?: number;
  clips?: number;
}

interface Encoder {
  group: string;
  encodes: number;
  cpu_seconds: number | null;
  wall_seconds: number | null;
}

interface ClipData {
  label: string;
  description: string;
  options: Record<string, string>;
  scoredOn: string;
  verdict: string[];
  caveats: string[];
  /** Each point stands for its frame up to its last one, which are at most `stretch` frames. */
  timeline: { frames: number[]; lastFrames: number[]; times: number[] | null; stretch: number };
  scoreSteps: number[];
  encodes: Encode[];
  /** Not every pair has one. The page opens with the first. */
  contests: Contest[];
  groups: Group[];
  viewer: { frames: ViewedFrame[]; leftOut: number; notes: string[]; isHdr: boolean };
}

interface Encode {
  label: string;
  description: string;
  group: string;
  height: number;
  bitrate: number | null;
  cpuSeconds: number | null;
  frames: number;
  worstFrame: number;
  statistics: Record<"min" | "p5" | "p25" | "median" | "mean" | "p75" | "p95" | "max", number>;
  /** Null where a point has no score. The line runs past such a point unless `gaps` has it. */
  overTime: Record<"mean" | "lowest" | "lowestFrames", (number | null)[]> & { gaps: number[] };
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

type Curve = [bitrate: number, score: number][];

/** A group of one height has no hull, heights or switch points. */
interface Group {
  name: string;
  /** Through its encodes, or through those on the hull. */
  curve: Curve;
  hull: number[];
  heights: { height: number; curve: Curve }[];
  switchPoints: { from: number; to: number; bitrate: number; score: number }[];
  /** The change in bitrate at the lowest and the highest score of its BD-rate. */
  percentAtEnds?: [number, number];
}

interface ViewedFrame {
  frame: number;
  time: number | null;
  /** An encode scores low here, or differs much from the other. Rank 0 is the extreme. */
  reasons: { encode: number; other: number | null; rank: number }[];
  reference: Rendering | null;
  /** Null for an encode that has no score here. `frame` is its own number. */
  encodes: ({ frame: number; score: number; rendering: Rendering | null } | null)[];
}

type Area = [left: number, top: number, width: number, height: number];

/** Places are in the reference's pixels, and pictures are data URLs. */
interface Rendering {
  area: Area;
  hasAlpha: boolean;
  hottest: [x: number, y: number] | null;
  picture: string;
  heatMap: string | null;
}

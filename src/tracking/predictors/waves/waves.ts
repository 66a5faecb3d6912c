import { addScaled, distance, length, scale, type Vec3, vec3 } from "../../../math/vec3.ts";
import type { Priors } from "../../experience.ts";
import { type LineOfFire, overlap } from "../../line-of-fire.ts";
import { SAME_TIME, type Track } from "../../track.ts";
import type { Outcome } from "../predictor.ts";
import { Dossier } from "./dossier.ts";
import { type Course, type Guesses, guess } from "./guesses.ts";
import { SHORT_LEAD } from "./hedge.ts";
import { Situation } from "./situation.ts";
import { type Gun, Wave } from "./wave.ts";

/** Virtual waves in each flight's time. Real shells from one gun that are closer together count as one. */
const WAVES_PER_FLIGHT = 16;
/** Flights after a gunner last asked for which virtual waves go on. */
const LINGER = 3;
/** Shells that leave within this fraction of a flight share their luck, so only the first is learned from. */
const SALVO = 0.2;
/** Flights between the shells that a hedge is judged by, or a quick gun would give up on guesses before any wave was logged. */
const TRIAL = 0.6;
/** A virtual wave that left this fraction of a flight from any real shell is in a full lull. */
const LULL = 0.25;
/** Guesses that are less likely than this are not worth weighing. */
const NEGLIGIBLE = 0.001;
/** What a hedge weighs, beside all other outcomes together. */
const HEDGE_WEIGHT = 4;

/** What was thought of a real wave as it left. `shortLead` is where a hedge meets it. */
type Lesson = { guesses: Guesses; shortLead: Vec3; isHedged: boolean };

/** A wave in the air. A real one has the line of its shell. */
type Pending = { wave: Wave; traits: number[]; line?: LineOfFire; lesson?: Lesson };

/** The member of `auto` that knows it is shooting. It learns where a target is when shells would reach it. */
export class Waves {
  private readonly dossier: Dossier;
  private readonly situation = new Situation();
  private pending: Pending[] = [];
  /** The gun that last asked, which fires the virtual waves. */
  private gun: Gun | undefined;
  /** Seconds: the flight of its shells, and when it asked. */
  private flight = Infinity;
  private askedAt = -Infinity;
  private nextWave = -Infinity;
  private trialAt = -Infinity;
  private lessonAt = -Infinity;
  private readonly firedAt: number[] = [];

  constructor(
    private readonly track: Track,
    priors: Priors,
  ) {
    this.dossier = Dossier.on(track, priors);
    this.observe();
  }

  /** Seconds: when `observe` next has something to do. */
  get nextDue(): number {
    return this.isInUse || this.pending.length > 0 ? this.nextWave : Infinity;
  }

  get hedges(): boolean {
    return this.dossier.hedge.isOn;
  }

  private get isInUse(): boolean {
    return this.track.time < this.askedAt + LINGER * this.flight;
  }

  observe(): void {
    const { track, situation, dossier, gun } = this;
    dossier.topSpeed = Math.max(dossier.topSpeed, track.topSpeed, length(track.velocity));
    situation.observe(track, dossier.topSpeed, this.flight);
    const { time, position } = situation;
    dossier.kind.arena.include(position);
    const hasPassed = ({ wave }: Pending): boolean => time >= wave.time + wave.secondsTo(position);
    if (this.pending.some(hasPassed)) {
      for (const each of this.pending.filter(hasPassed)) this.land(each);
      this.pending = this.pending.filter((each) => !hasPassed(each));
    }
    if (!gun || time + SAME_TIME < this.nextWave) return;
    this.nextWave = time + this.flight / WAVES_PER_FLIGHT;
    situation.mark();
    if (this.isInUse) this.pending.push(this.launch(gun));
  }

  asked(line: LineOfFire): void {
    this.gun = this.gunOf(line);
    this.flight = line.flight + this.gun.delay;
    this.askedAt = this.track.time;
  }

  /** It changes nothing. Unless it `hedges`, the weights are chances. */
  outcomes(line: LineOfFire, course: Course): Outcome[] {
    const { wave, traits } = this.launch(this.gunOf(line));
    const { ends, lasts, signs } = guess(wave, traits, course, this.dossier, this.track.shape.radius);
    const outcomes: Outcome[] = [];
    for (const [index, weight] of this.dossier.belief.chances(signs).entries())
      if (weight > NEGLIGIBLE)
        outcomes.push({ path: index ? wave.pathOf(ends[index], lasts[index]) : course.path, weight });
    if (!this.hedges) return outcomes;
    const mean = this.shortLead(wave);
    return [...outcomes, { path: wave.pathOf(wave.endOf(mean, vec3()), mean), weight: HEDGE_WEIGHT }];
  }

  fired(line: LineOfFire, course: Course): void {
    const { track, dossier } = this;
    const { wave, traits } = this.launch(this.gunOf(line));
    const isTwin = (other: Pending): boolean =>
      other.line !== undefined &&
      wave.time - other.wave.time < wave.flight / WAVES_PER_FLIGHT &&
      distance(other.line.origin, line.origin) < line.range / WAVES_PER_FLIGHT;
    if (this.pending.some(isTwin)) return;
    let lesson: Lesson | undefined;
    if (wave.time >= this.lessonAt + SALVO * wave.flight) {
      const guesses = guess(wave, traits, course, dossier, track.shape.radius);
      lesson = { guesses, shortLead: wave.endOf(this.shortLead(wave), vec3()), isHedged: this.hedges };
      this.lessonAt = wave.time;
    }
    this.pending.push({ wave, traits, line, lesson });
    dossier.shots++;
    if (this.firedAt.push(wave.time) > WAVES_PER_FLIGHT) this.firedAt.shift();
  }

  private shortLead(wave: Wave): Vec3 {
    return wave.measure(scale(vec3(), this.track.velocity, SHORT_LEAD), vec3());
  }

  private gunOf(line: LineOfFire): Gun {
    return { line, delay: Math.max(0, line.firedAt - this.track.time) };
  }

  private launch(gun: Gun): Pending {
    const { situation, dossier } = this;
    const wave = new Wave(gun, situation.time, situation.position, situation.course, dossier.topSpeed);
    const shells = this.pending.filter(({ line }) => line).map((each) => each.wave);
    return { wave, traits: situation.describe(wave, dossier.kind.arena, shells) };
  }

  private land({ wave, traits, line, lesson }: Pending): void {
    const { dossier } = this;
    const { time, position, velocity } = this.situation;
    // The wave passed some time before it was seen to.
    const end = addScaled(vec3(), position, velocity, wave.time + wave.secondsTo(position) - time);
    addScaled(end, position, velocity, wave.time + wave.secondsTo(end) - time);
    const footprint = line?.footprint(end, velocity);
    const nearness = (aim: Vec3): number => (line && footprint ? overlap(line.bearing(aim), footprint) : 0);
    const hits = (aim: Vec3): boolean => nearness(aim) > 0.5;
    const hit = line !== undefined && hits(line.aim);
    const passage = { traits, hit, mean: wave.meanTo(end, vec3()), last: wave.measure(velocity, vec3()) };
    const quiet = Math.min(...this.firedAt.map((shot) => Math.abs(shot - wave.time)));
    // The rest of a salvo would only crowd out other neighbours.
    if (lesson || !line)
      dossier.kind.log.add(passage, dossier.owner, line !== undefined, Math.min(quiet / (LULL * wave.flight), 1));
    if (line) dossier.add({ ...passage, aim: wave.meanTo(line.aim, vec3()).x, heading: wave.heading });
    if (!lesson) return;
    const { guesses, shortLead, isHedged } = lesson;
    const anyGuess = dossier.belief.learn(guesses.signs, guesses.ends.map(nearness));
    if (wave.time < this.trialAt + TRIAL * wave.flight) return;
    this.trialAt = wave.time;
    dossier.hedge.add(
      { shortLead: hits(shortLead), course: hits(guesses.ends[0]), anyGuess },
      isHedged ? undefined : hit,
    );
  }
}

import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { alongRoad, ROAD_LENGTH } from "./road.ts";
import type { Stage } from "./stage.ts";

const MOST_CREEPS = 1000;
/** m/s. */
const SPEED = 6.5;
/** Metres from the middle of the road, at most. */
const STRAY = 0.28;
const BREEDS = {
  grunt: { radius: 0.5, toughness: 1, colour: Color4.FromHexString("#ff5a3cff") },
  brute: { radius: 0.95, toughness: 5, colour: Color4.FromHexString("#a04cf0ff") },
};
const DYING = Color4.FromHexString("#40202aff");

type Breed = keyof typeof BREEDS;

/** A gunner reads its `mesh`, `thinInstanceIndex` and `health`, and gives the creep itself back as a shot's target. */
export class Creep {
  readonly mesh: Mesh;
  readonly breed: (typeof BREEDS)[Breed];
  readonly fullHealth: number;
  thinInstanceIndex = 0;
  health: number;
  /** Metres along the road. */
  travelled = 0;
  /** From the middle of the road. */
  private readonly offset: Vector3;

  constructor(mesh: Mesh, breed: Breed, health: number) {
    this.mesh = mesh;
    this.breed = BREEDS[breed];
    this.health = this.fullHealth = health * this.breed.toughness;
    const aside = (): number => (2 * Math.random() - 1) * STRAY;
    this.offset = new Vector3(aside(), this.breed.radius, aside());
  }

  readonly positionIn = (seconds: number, out: Vector3): Vector3 => {
    alongRoad(this.travelled + SPEED * seconds, out);
    return out.addInPlace(this.offset);
  };
}

const place = new Vector3();
const matrix = new Matrix();
const colour = new Color4();

/** All the creeps on the road, drawn as thin instances of one ball. */
export class Creeps {
  readonly list: Creep[] = [];
  private readonly mesh: Mesh;
  private readonly matrices = new Float32Array(16 * MOST_CREEPS);
  private readonly colours = new Float32Array(4 * MOST_CREEPS);

  constructor(stage: Stage) {
    this.mesh = stage.solid(CreateSphere("creeps", { diameter: 2, segments: 4 }), "#ffffff");
    this.mesh.thinInstanceSetBuffer("matrix", this.matrices, 16, false);
    this.mesh.thinInstanceSetBuffer("color", this.colours, 4, false);
    // They are all over the field, so their bounds are not worth keeping up to date.
    Object.assign(this.mesh, { alwaysSelectAsActiveMesh: true, isPickable: false });
  }

  spawn(breed: Breed, health: number): void {
    if (this.list.length < MOST_CREEPS) this.list.push(new Creep(this.mesh, breed, health));
  }

  /** Moves them on, and takes out those that are dead or have reached the keep. */
  update(dt: number): { killed: number; arrived: number } {
    const { list } = this;
    let [kept, killed, arrived] = [0, 0, 0];
    for (const creep of list) {
      creep.travelled += SPEED * dt;
      if (creep.health <= 0) killed++;
      else if (creep.travelled >= ROAD_LENGTH) arrived++;
      else {
        creep.thinInstanceIndex = kept;
        list[kept++] = creep;
        this.draw(creep);
      }
    }
    list.length = this.mesh.thinInstanceCount = kept;
    this.mesh.isVisible = kept > 0;
    this.mesh.thinInstanceBufferUpdated("matrix");
    this.mesh.thinInstanceBufferUpdated("color");
    return { killed, arrived };
  }

  /** Hurts those that a blast of `radius` metres touches, and gives them. */
  blast(centre: Vector3, radius: number, damage: number): Creep[] {
    const caught = this.list.filter(
      ({ positionIn, breed }) => Vector3.Distance(positionIn(0, place), centre) <= radius + breed.radius,
    );
    for (const creep of caught) creep.health -= damage;
    return caught;
  }

  private draw({ positionIn, breed, health, fullHealth, thinInstanceIndex }: Creep): void {
    Matrix.ScalingToRef(breed.radius, breed.radius, breed.radius, matrix).setTranslation(positionIn(0, place));
    matrix.copyToArray(this.matrices, 16 * thinInstanceIndex);
    Color4.LerpToRef(DYING, breed.colour, health / fullHealth, colour);
    colour.toArray(this.colours, 4 * thinInstanceIndex);
  }
}

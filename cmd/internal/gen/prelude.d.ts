  /** An entity's number. */
  type Entity = number;
  type Component = keyof Components;
  type Resource = keyof Resources;
  type Event = keyof Events;
  /** A component that an entity must have, or with a ! in front, must lack. */
  type Term = Component | `!${Component}`;
  /** The numbers of a value, any of which can be left out. */
  type Amounts<T> = T extends number ? number : T extends readonly unknown[] ? never : T extends object ? { [K in keyof T]?: Amounts<T[K]> } : never;
  /** Components by name, as in a scene. */
  type Spawned = { [K in Component]?: ComponentFields[K] } & SceneKeys;

  /** What a coroutine yields. */
  interface Wait { readonly wait: unique symbol }
  type Coroutine = Generator<Wait, unknown, any>;

  /** Handlers of registered events, and of messages, whose names have no dot. */
  type On = { [K in Event]?: (entity: Entity, event: Events[K], from: Entity | null) => void }
    & { [message: string]: ((entity: Entity, data: any, from: any) => void) | undefined };
  /** The functions that flow.after and flow.on can name. */
  type Steps = { [step: string]: (entity: Entity, data: any, event: any) => void };

  interface Kinds { any: any; boolean: boolean; number: number; string: string; entity: Entity | null; list: any[]; table: Record<string, any> }
  interface Spec { min?: number; max?: number; doc?: string }
  type Widened<T> = T extends number ? number : T extends string ? string : any;
}

/** The running entity's properties, which the script declares. */
declare var properties: Record<string, any>;
/** The running entity's state, which the script declares. */
declare var state: Record<string, any>;
/** Handlers of the events that concern this entity, or nobody. */
declare var on: weft.On;
/** Handlers of events, whomever they concern. */
declare var onAny: weft.On;
declare var steps: weft.Steps;
declare var module: { exports: any };
declare var exports: any;
declare var console: Record<"log" | "info" | "warn" | "error" | "debug", (...values: any[]) => void>;
interface Math extends weft.Math {}
declare function print(...values: any[]): void;

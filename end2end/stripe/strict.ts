// The SDK's types, made fit to check JSON against.

type Literals<T> = T extends string ? (string extends T ? never : T) : never;

/** The SDK lets an enumeration be any other string too, which would let a misspelling pass. */
type Closed<T> = [Literals<T>] extends [never] ? T : Literals<T> | Exclude<T, string>;

/** As it arrives. */
export type Answer<T> = T extends string | number | boolean | null | undefined
  ? T
  : { [Key in keyof T]: Answer<Closed<T[Key]>> };

/** As a form carries it, in which every value is text. */
export type Sent<T> = T extends number | boolean
  ? `${T}`
  : T extends string | null | undefined
    ? T
    : { [Key in keyof T]: Sent<Closed<T[Key]>> };

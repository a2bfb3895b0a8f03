export const FORMATS = ['2025-09', 'legacy'] as const;

/** A version of the ICPC problem package format. */
export type PackageFormat = (typeof FORMATS)[number];

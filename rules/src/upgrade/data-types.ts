// Puppet 3 held every number as a string, so its checks for numbers accept both.
export const INTEGER_LIKE = String.raw`Variant[Integer, Pattern[/\A-?\d+\z/]]`;
export const FLOAT_LIKE = String.raw`Variant[Float, Pattern[/\A-?\d+\.\d+\z/]]`;
export const NUMERIC_LIKE = String.raw`Variant[Numeric, Pattern[/\A-?\d+(\.\d+)?\z/]]`;

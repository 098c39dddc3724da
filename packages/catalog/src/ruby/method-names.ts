// The methods that Ruby's own classes have in a compiler: those of Ruby 2.7 to 3.4, of the standard library and of Puppet.
import { type PuppetType, types } from '@pplint/analysis';

const OBJECT = `! != !~ <=> == === =~ __id__ __send__ class class_def clone daemonize define_singleton_method display dup enum_for
  eql? equal? extend freeze frozen? hash inspect instance_eval instance_exec instance_of? instance_variable_defined?
  instance_variable_get instance_variable_set instance_variables is_a? itself kind_of? meta_def meta_eval meta_undef method methods
  nil? object_id pretty_inspect pretty_print pretty_print_cycle pretty_print_inspect pretty_print_instance_variables private_methods
  protected_methods public_method public_methods public_send remove_instance_variable respond_to? send singleton_class
  singleton_method singleton_methods taint tainted? tap then to_enum to_java to_json to_pson to_s to_yaml trust untaint untrust untrusted?
  yield_self`;

const ENUMERABLE = `all? any? chain chunk chunk_while collect collect_concat compact count cycle detect drop drop_while each each_cons
  each_entry each_slice each_with_index each_with_object entries filter filter_map find find_all find_index first flat_map grep grep_v
  group_by include? inject lazy map max max_by member? min min_by minmax minmax_by none? one? partition reduce reject reverse_each select
  slice_after slice_before slice_when sort sort_by sum take take_while tally to_a to_h to_set uniq zip`;

const NUMERIC = `% * ** + +@ - -@ / < <= > >= abs abs2 angle arg between? ceil clamp coerce conj conjugate denominator div divmod fdiv
  finite? floor i imag imaginary infinite? integer? magnitude modulo negative? nonzero? numerator phase polar positive? quo rationalize
  real real? rect rectangular remainder round step to_c to_d to_f to_i to_int to_r truncate zero?`;

const BY_CLASS: Readonly<Record<string, string>> = {
  NilClass: '& ^ | rationalize to_a to_c to_d to_f to_h to_i to_r',
  TrueClass: '& ^ |',
  FalseClass: '& ^ |',
  String: `% * + +@ -@ < << <= > >= [] []= append_as_bytes ascii_only? b between? byteindex byterindex bytes bytesize byteslice bytesplice
    capitalize capitalize! casecmp casecmp? center chars chomp chomp! chop chop! chr clamp clear codepoints concat count crypt dedup delete
    delete! delete_prefix delete_prefix! delete_suffix delete_suffix! downcase downcase! dump each_byte each_char each_codepoint
    each_grapheme_cluster each_line empty? encode encode! encoding end_with? force_encoding getbyte grapheme_clusters gsub gsub! hex
    include? index insert intern length lines ljust lstrip lstrip! match match? next next! oct ord parse_csv partition prepend replace
    reverse reverse! rindex rjust rpartition rstrip rstrip! scan scrub scrub! setbyte shellescape shellsplit size slice slice! split
    squeeze squeeze! start_with? strip strip! sub sub! succ succ! sum swapcase swapcase! to_c to_d to_f to_i to_json_raw to_json_raw_object
    to_r to_str to_sym tr tr! tr_s tr_s! undump unicode_normalize unicode_normalize! unicode_normalized? unpack unpack1 upcase upcase!
    upto valid_encoding?`,
  Integer: `${NUMERIC} & << >> [] ^ | ~ allbits? anybits? bit_length ceildiv chr digits downto even? gcd gcdlcm lcm next nobits? odd? ord
    pow pred size succ times to_bn upto`,
  Float: `${NUMERIC} nan? next_float prev_float`,
  Array: `${ENUMERABLE} & * + - << [] []= | append assoc at bsearch bsearch_index clear collect! combination compact! concat deconstruct
    delete delete_at delete_if difference dig each_index empty? fetch fetch_values fill filter! flatten flatten! index insert intersect?
    intersection join keep_if last length map! pack permutation pop prepend product push rassoc reject! repeated_combination
    repeated_permutation replace reverse reverse! rindex rotate rotate! sample select! shelljoin shift shuffle shuffle! size slice slice!
    sort! sort_by! to_ary to_csv transpose union uniq! unshift values_at`,
  Hash: `${ENUMERABLE} < <= > >= [] []= assoc clear compact! compare_by_identity compare_by_identity? deconstruct_keys default default=
    default_proc default_proc= delete delete_if dig each_key each_pair each_value empty? except fetch fetch_values filter! flatten has_key?
    has_value? invert keep_if key key? keys length merge merge! rassoc rehash reject! replace select! shift size slice store to_hash
    to_proc transform_keys transform_keys! transform_values transform_values! update value? values values_at`,
  'Puppet::Pops::Types::PSensitiveType::Sensitive': 'unwrap',
};

let byClass: Map<string | undefined, ReadonlySet<string>> | undefined;

/** Undefined for a class that is not listed. Without a class, those of all. */
export function methodsOf(className: string | undefined): ReadonlySet<string> | undefined {
  byClass ??= new Map(
    [...Object.entries(BY_CLASS), [undefined, Object.values(BY_CLASS).join(' ')] as const].map(([name, own]) => [
      name,
      new Set(`${own} ${OBJECT}`.split(/\s+/)),
    ]),
  );
  return byClass.get(className);
}

const RESULTS: readonly (readonly [RegExp, PuppetType])[] = [
  [/^(?:to_s|join|inspect|to_json|to_yaml|g?sub|tr|[lr]?strip|[lr]just|chomp|shell(?:escape|join))$/, types.string()],
  [/^(?:to_i|length|size|count)$/, types.integer()],
  [/^to_f$/, types.float()],
  [/^(?:keys|values|split|flatten|to_a|sort|uniq|lines|chars)$/, types.arrayOf()],
  [/^(?!nonzero|infinite|casecmp)\w+\?$|^[<>]=?$/, types.boolean()],
];

let results: Map<string, PuppetType | undefined> | undefined;

/** What a method of that name gives, whichever of those classes has it. */
export function resultTypeOf(method: string): PuppetType | undefined {
  results ??= new Map(
    Array.from(methodsOf(undefined)!, (name) => [name, RESULTS.find(([names]) => names.test(name))?.[1]]),
  );
  return results.get(method);
}

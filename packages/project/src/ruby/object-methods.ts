/** What Ruby 2.7 to 3.4 let any code call without a receiver, with RubyGems, JSON, YAML and PP loaded. */
const OF_OBJECT = new Set(
  `Array BigDecimal Complex Digest Float Hash Integer JSON Pathname Rational String URI __callee__ __dir__ __id__ __method__ __send__ abort
  at_exit autoload autoload? binding block_given? caller caller_locations catch class clone define_singleton_method display
  dup enum_for eql? equal? eval exec exit exit! extend fail fork format freeze frozen? gem gets global_variables hash
  inspect instance_eval instance_exec instance_of? instance_variable_defined? instance_variable_get
  instance_variable_set instance_variables is_a? itself j jj kind_of? lambda load local_variables loop method methods nil?
  object_id open p pp pretty_inspect pretty_print pretty_print_inspect pretty_print_instance_variables print printf private_methods proc
  protected_methods public_method public_methods public_send putc puts raise rand readline readlines
  remove_instance_variable require require_relative respond_to? select send set_trace_func singleton_class singleton_method
  singleton_methods sleep spawn sprintf srand syscall system taint tainted? tap test then throw timeout to_enum to_json to_s to_yaml
  trace_var trap trust untaint untrace_var untrust untrusted? warn yield_self`.split(/\s+/),
);

export const isObjectMethod = (name: string): boolean => OF_OBJECT.has(name);

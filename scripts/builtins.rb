# frozen_string_literal: true

# Prints, as JSON, the resource types and data types of the Puppet on the load path. builtins.mjs runs it.
# Arguments: the directories of the core modules.
require 'json'
require 'tmpdir'

# The real Facter probes the machine and the network, so Puppet gets one that only names a system.
module Facter
  %i[add clear reset search search_external].each { |name| define_singleton_method(name) { |*| nil } }

  def self.value(name) = { 'operatingsystem' => 'Debian', 'osfamily' => 'Debian', 'os.name' => 'Debian', 'os.family' => 'Debian' }[name.to_s]
end
$LOADED_FEATURES << 'facter.rb'
$LOAD_PATH.concat(ARGV.map { |directory| File.join(directory, 'lib') })
require 'puppet'
Puppet::Util::Execution.define_singleton_method(:execute) { |*| raise Puppet::ExecutionFailure, 'commands are disabled' }

def describe_attribute(attribute)
  values = attribute.value_collection
  literals = values.instance_variable_get(:@strings).flat_map { |value| [value.name, *value.aliases] }
  stock = %i[unsafe_validate validate value= should=].all? do |method|
    !attribute.method_defined?(method) || [Puppet::Parameter, Puppet::Property].include?(attribute.instance_method(method).owner)
  end
  patterns = values.instance_variable_get(:@regexes).map { |value| value.name.options.zero? ? value.name.source : value.name.to_s }
  { property: attribute <= Puppet::Property, literals: literals.map(&:to_s).uniq, patterns: patterns, exhaustive: stock && !values.empty? }
end

# For each property, the values that need a feature which the provider lacks. `*` stands for those of a pattern.
def describe_provider(type, provider)
  lacking = type.properties.select { |property| provider.supports_parameter?(property) }.to_h do |property|
    values = property.value_collection.instance_variable_get(:@values).values
    refused = values.reject { |value| provider.satisfies?(Array(value.required_features)) }
    [property.name, refused.map { |value| value.regex? ? '*' : value.name.to_s }]
  end
  lacking.reject { |_, values| values.empty? }
end

def describe_type(type)
  { attributes: (type.allattrs - Puppet::Type.metaparams).to_h { |name| [name, describe_attribute(type.attrclass(name))] },
    providers: type.providers.sort.to_h { |name| [name, describe_provider(type, type.provider(name))] },
    namevars: type.key_attributes,
    notIsomorphic: !type.isomorphic?,
    titlePatterns: type.method(:title_patterns).owner != Puppet::Type.singleton_class }
end

def types_in(lib, extra = {})
  names = Dir[File.join(lib, 'puppet/type/*.rb')].map { |path| File.basename(path, '.rb') } - %w[component whit]
  names.to_h { |name| [name, describe_type(Puppet::Type.type(name)).merge(extra)] }
end

Dir.mktmpdir do |scratch|
  folders = %w[confdir codedir vardir logdir rundir vendormoduledir basemodulepath]
  Puppet.initialize_settings(folders.map { |name| "--#{name}=#{scratch}/#{name}" } + ['--certname=none'], false)
  lib = File.dirname(Puppet.method(:initialize_settings).source_location.first)
  types = ARGV.reduce(types_in(lib)) { |all, directory| all.merge(types_in(File.join(directory, 'lib'), coreModule: true)) }
  names = Puppet::Pops::Types::TypeParser.type_map.transform_values(&:simple_name)
  puts JSON.generate(
    resourceTypes: types,
    metaparameters: Puppet::Type.metaparams.to_h { |name| [name, describe_attribute(Puppet::Type.metaparamclass(name))] },
    dataTypes: names.map { |key, name| name.casecmp?(key) ? name : key.capitalize } + Puppet::Pops::Loader::StaticLoader::BUILTIN_ALIASES.keys
  )
end

# A repo's symbols and edges by Prism, Ruby's own parser. Usage: ruby ruby-maps.rb REPO
# An edge is required for `require_relative`, and for a constant whose file an autoloader would find by its name.
# One is allowed for `require`, and to each file that opens a constant that is named.
require "json"
require "prism"

Dir.chdir(ARGV[0])
PATHS = `git ls-files -z '*.rb' '*.rake'`.split("\0")
ROOT = %r{\A(?:app/[^/]+/(?:concerns/)?|lib/)}
def key_of(name) = name.gsub("::", "/").delete("_").downcase
AUTOLOADED = PATHS.grep(ROOT).to_h { |path| [key_of(path.sub(ROOT, "").delete_suffix(".rb")), path] }
DEFINED = Hash.new { |hash, name| hash[name] = [] }
# For each class or module, the names that each of its bases and mixins may have.
PARENTS = Hash.new { |hash, name| hash[name] = [] }

class Reader < Prism::Visitor
  attr_reader :symbols, :may_symbols, :requires, :loads, :constants, :has_association

  def initialize(path)
    @path = path
    @symbols, @may_symbols, @requires, @loads, @constants, @nesting = [], [], [], [], [], []
    @depth = 0
  end

  def declare(name, location) = (@depth.zero? ? @symbols : @may_symbols) << [name.to_s, location.start_line]

  def inside_body
    @depth += 1
    yield
    @depth -= 1
  end

  def visit_class_node(node)
    declare(node.name, node.constant_path.location)
    visit(node.superclass) if node.respond_to?(:superclass)
    visit(node.constant_path.parent) if node.constant_path.respond_to?(:parent)
    base = node.respond_to?(:superclass) && node.superclass && candidates_for(node.superclass.slice)
    @nesting.push([@nesting.last, node.constant_path.slice.delete_prefix("::")].compact.join("::"))
    PARENTS[@nesting.last] << base if base
    DEFINED[@nesting.last] << @path
    visit(node.body)
    @nesting.pop
  end
  alias visit_module_node visit_class_node

  def visit_def_node(node)
    declare(node.name, node.name_loc)
    inside_body { super }
  end

  def visit_constant_write_node(node)
    declare(node.name, node.name_loc)
    DEFINED[[@nesting.last, node.name].compact.join("::")] << @path
    inside_body { super }
  end
  alias visit_constant_or_write_node visit_constant_write_node

  def visit_constant_path_write_node(node)
    declare(node.target.name, node.target.name_loc)
    inside_body { visit(node.value) }
  end

  def visit_alias_method_node(node) = @may_symbols << ["*", node.location.start_line]

  def candidates_for(name) = name.start_with?("::") ? [name[2..]] : [*@nesting.reverse.map { "#{_1}::#{name}" }, name]

  def visit_constant_read_node(node)
    @constants << [candidates_for(node.slice), (@nesting.last unless node.slice.start_with?("::"))]
    visit_child_nodes(node)
  end
  alias visit_constant_path_node visit_constant_read_node

  # To the parser, what `attr_reader :a` or `has_many :b` declares is only an argument.
  def visit_call_node(node)
    names = (node.arguments&.arguments || []).select { _1.respond_to?(:unescaped) }
    names.each { @may_symbols << [_1.unescaped.scrub, _1.location.start_line] }
    @requires << names[0].unescaped if node.name == :require_relative && names[0]
    @loads << names.last.unescaped if %i[require require_dependency autoload].include?(node.name) && names[0]
    @has_association ||= node.name.match?(/\A(?:belongs_to|has_one|has_many|has_and_belongs_to_many)\z/)
    mixins = %i[include prepend].include?(node.name) && !node.receiver ? node.arguments&.arguments : nil
    mixins&.each { PARENTS[@nesting.last] << candidates_for(_1.slice) }
    super
  end
end

def ancestors_of(name, found = [])
  PARENTS[name].filter_map { |candidates| candidates.find { _1 != name && DEFINED.key?(_1) } }.each do |parent|
    ancestors_of(parent, found << parent) unless found.include?(parent)
  end
  found
end

# Ruby looks in the modules around a name, then in the ancestors of the innermost, then at the top.
def resolve((*around, written), within)
  inherited = within ? ancestors_of(within).map { "#{_1}::#{written}" } : []
  [*around, *inherited, written].find { DEFINED.key?(_1) }
end

readers = PATHS.to_h { |path| [path, Reader.new(path).tap { Prism.parse_file(path).value.accept(_1) }] }
truth = readers.to_h do |path, reader|
  names = reader.constants.filter_map { resolve(*_1) }.uniq
  loaded = names.filter_map { |name| AUTOLOADED[key_of(name)].then { _1 if DEFINED[name].include?(_1) } }
  required = reader.requires.map { File.expand_path("#{_1.delete_suffix(".rb")}.rb", "/#{File.dirname(path)}")[1..] }
  edges = (loaded + required).uniq
  loadable = reader.loads.flat_map { |name| PATHS.select { "/#{_1}".end_with?("/#{name.delete_suffix(".rb")}.rb") } }
  may_edges = names.flat_map { DEFINED[_1] } + loadable
  # Associations and routes make edges that no parser can confirm.
  is_open = reader.has_association || path.match?(%r{config/routes\b})
  [path, { symbols: reader.symbols, maySymbols: reader.may_symbols, edges:, mayEdges: may_edges, openEdges: is_open }]
end
puts JSON.generate(truth)

# frozen_string_literal: true

require 'rbconfig'

# Watches whether a Ruby program uses random numbers or the clock. It can also steer its generators, which means making
# them often give an extreme, so that a rare blunder is soon seen. It is run as plain text before the program. The
# names of the sources are listed in bots/draws.hpp.
#
#   NoughtsRngWatch.start { |source| puts source }  # prints "random" and so on, once a move for each
#   NoughtsRngWatch.next_move(is_steered)           # before the program's loading, and then before each move
module NoughtsRngWatch
  # A steered draw lands within this fraction of one end of its range. A smaller one could show faults that are too rare
  # for anyone to meet.
  EXTREME = 1e-6
  PROCESSOR_CLOCKS = [Process::CLOCK_PROCESS_CPUTIME_ID, Process::CLOCK_THREAD_CPUTIME_ID].freeze
  # The prefixes of the paths of library code. $LOAD_PATH would not do, since it may hold the program's own folder.
  LIBRARIES = [*RbConfig::CONFIG.values_at('rubylibprefix', 'rubyarchdir', 'sitedir', 'vendordir').compact,
               *(defined?(Gem) ? Gem.path : []), '<internal:'].freeze

  class << self
    # Called before each draw. In a console program, the watcher checks here whether a new move has begun.
    attr_accessor :before_draw

    def start(&on_draw)
      @on_draw = on_draw
      @coin = Random.new.method(:rand)
      next_move(false)
      watch_generators
      watch_seeds
      watch_clocks
    end

    def next_move(is_steered)
      @is_steered = is_steered
      @drawn = {}
      @steered_places = {}
    end

    # Makes the steering repeatable. With `reseeds`, also seeds the global generator, unless the program has seeded one.
    def reseed(seed, reseeds:)
      was_seeded = @is_seeded
      @coin = @coin.unbind.bind(Random.new(~seed))
      Random.srand(seed) if reseeds && !was_seeded
      @is_seeded = was_seeded
    end

    def note(source)
      @on_draw.call(source) unless @drawn[source]
      @drawn[source] = true
    end

    # Libraries read the clock for their own ends, so only the program's calls count.
    def note_clock(source, value)
      note(source) unless @drawn[source] || watched_caller.path.start_with?(*LIBRARIES)
      value
    end

    # Gives the value that was drawn or, half the time, one of the two extremes that the block gives. Only the
    # first draw at each place in a move is steered, so that loops end and playouts stay fair.
    def steer(value)
      note('random') unless @drawn['random'] || loading_library?
      return value if !@is_steered || @is_seeded

      place = watched_caller.to_s
      return value if @steered_places[place]

      @steered_places[place] = true
      yield.fetch(@coin.call(4), value)
    end

    private

    # The first frame above those of this module.
    def watched_caller
      caller_locations(1, 8).find { |frame| frame.path != __FILE__ } || caller_locations(1, 1).first
    end

    # Whether a library draws for itself as it is required, as securerandom does.
    def loading_library?
      frames = caller_locations.take_while { |frame| frame.path.start_with?(__FILE__, *LIBRARIES) }
      frames.any? { |frame| frame.base_label == 'require' }
    end

    # Passes the result and the arguments of each call of these methods through the block.
    def watch(owner, *names, &block)
      names.each do |name|
        is_private = owner.private_method_defined?(name)
        real = owner.instance_method(name)
        owner.define_method(name) do |*given, &more|
          NoughtsRngWatch.before_draw&.call
          block.call(real.bind_call(self, *given, &more), given, self)
        end
        owner.send(:ruby2_keywords, name)
        owner.send(:private, name) if is_private
      end
    end

    # The extremes vary a little, or else two random keys of a hash table, such as Zobrist's, could be equal.
    def extremes_of_rand(limit = nil)
      margin = EXTREME * (1 + @coin.call) / 2
      return [margin, 1 - margin] if limit.nil?

      range = limit.is_a?(Integer) ? 0...limit : limit
      return [] unless range.is_a?(Range) && [range.begin, range.end].all?(Integer) && range.size.positive?

      step = (range.size * margin).floor
      [range.min + step, range.max - step]
    end

    def watch_generators
      [Kernel, Kernel.singleton_class, Random, Random.singleton_class].each do |owner|
        watch(owner, :rand) { |value, given| steer(value) { extremes_of_rand(*given) } }
      end
      watch(Array, :sample) { |value, given, items| steer(value) { given.empty? ? items.values_at(0, -1) : [] } }
      watch(Array, :shuffle, :shuffle!) { |value| steer(value) { [] } }
      watch(Random.singleton_class, :bytes, :urandom, :random_number) { |value| steer(value) { [] } }
      watch(Random, :bytes, :random_number) { |value| steer(value) { [] } }
    end

    # A generator that the program has seeded may never give an extreme, so none is steered after that.
    def watch_seeds
      { Kernel => :srand, Kernel.singleton_class => :srand, Random.singleton_class => :srand,
        Random => :initialize }.each do |owner, name|
        watch(owner, name) { |value, given| value.tap { @is_seeded ||= !given.empty? } }
      end
    end

    def watch_clocks
      watch(Time.singleton_class, :now) { |value| note_clock('clock', value) }
      watch(Time, :initialize) { |value, given| given.empty? ? note_clock('clock', value) : value }
      watch(Process.singleton_class, :clock_gettime) do |value, given|
        note_clock(PROCESSOR_CLOCKS.include?(given.first) ? 'processor-time' : 'clock', value)
      end
      # Date and DateTime read the clock in C, and are there only once the program has required them.
      awaited = [['Date', :today], ['DateTime', :now]]
      watch(Class, :singleton_method_added) do |_, (name), owner|
        next unless %i[today now].include?(name) && awaited.delete([owner.name, name])

        watch(owner.singleton_class, name) { |value| note_clock('clock', value) }
      end
    end
  end
end

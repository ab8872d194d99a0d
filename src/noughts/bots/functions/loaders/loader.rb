# frozen_string_literal: true

require 'json'

# Loads a Ruby bot and answers calls to it. The protocol is in ../loader.hpp.
module NoughtsLoader
  REPLIES = IO.new(4, 'w').tap { |io| io.sync = true }
  TROUBLE = [StandardError, ScriptError, SystemStackError, SystemExit].freeze

  class << self
    def run(file, entry, kind)
      bot = start(file, entry, kind)
      IO.new(3).each_line { |line| answer(bot, JSON.parse(line)) } if bot
    end

    def send_line(message)
      REPLIES.puts(JSON.generate(message))
    end

    private

    def start(file, entry, kind)
      load_file(file)
      bot = kind == 'expression' ? expression(entry) : function(entry)
      kinds = bot.parameters.map(&:first)
      needed = kinds.count(:req)
      send_line(least: needed, most: needed + kinds.count(:opt) + (3 * kinds.count(:rest)), symbols: true)
      bot
    rescue *TROUBLE => e
      report(e)
    end

    def load_file(file)
      Dir.chdir(File.dirname(file))
      $LOAD_PATH.unshift(Dir.pwd)
      $stdout.sync = true
      remove_keyboard
      load file
    end

    # Leaves at once, because a game loop might swallow an exception and ask again.
    def remove_keyboard
      [$stdin, ARGF].product(%i[gets readline read getc]) do |input, reader|
        input.define_singleton_method(reader) do |*|
          NoughtsLoader.send_line(error: 'waited for input; move the game loop under: if __FILE__ == $0')
          exit!(1)
        end
      end
    end

    def expression(code)
      lambda do |names|
        scope = TOPLEVEL_BINDING.dup
        names.each { |name, value| scope.local_variable_set(name, value) }
        scope.eval(code)
      end
    end

    def function(entry)
      owner, _, name = entry.rpartition('.')
      TOPLEVEL_BINDING.eval(owner.empty? ? 'self' : owner).method(name)
    end

    def answer(bot, request)
      args = request.fetch('args', []).map { |value| argument(symbolic(value), request['shape']) }
      value = request.key?('names') ? bot.call(request['names']) : bot.call(*args)
      send_line(value: plain(value), board: plain(args.grep(Enumerable).first || args.first))
    rescue *TROUBLE => e
      report(e)
    end

    def symbolic(value)
      return value.map { |item| symbolic(item) } if value.is_a?(Array)

      value.is_a?(String) && value.start_with?(':') ? value[1..].to_sym : value
    end

    def argument(value, shape)
      return Struct.new(*value.keys.map(&:to_sym)).new(*value.values) if value.is_a?(Hash)

      value.is_a?(Array) && shape == 'keyed' ? (1..value.size).zip(value).to_h : value
    end

    # As much of a value as JSON can carry and a move could need.
    def plain(value, depth = 0)
      case depth < 3 && value
      when Array then value.first(70).map { |item| plain(item, depth + 1) }
      when Hash, Struct then value.to_h.first(70).to_h { |key, item| [key.to_s, plain(item, depth + 1)] }
      else scalar(value)
      end
    end

    def scalar(value)
      return value.inspect if value.is_a?(Symbol)

      value.nil? || (value.is_a?(Numeric) && value.abs < 1e9) ? value : value.to_s.scrub[0, 200]
    end

    def report(error)
      warn(error.backtrace.grep_v(/\A-e:/).first(3))
      send_line(error: "raised #{error.class}: #{error.message.scrub}"[0, 1000])
      nil
    end
  end
end

NoughtsLoader.run(*ARGV.shift(3))

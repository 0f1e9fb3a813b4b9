# brew.rb FORMULA PREFIX TESTPATH: a stand-in for the part of Homebrew that the formula uses.
# It runs the formula's install step in the repository that `head` names, and then its test.
require "fileutils"
require "pathname"

class Pathname
  def install(file)
    mkpath
    FileUtils.mv(file, self)
  end
end

class Formula
  class << self
    attr_reader :repository, :check

    def desc(text) = text.length <= 80 || raise("the description is too long")
    def license(_name) = nil
    def depends_on(_needs) = nil
    def head(url, using:, branch:) = @repository = url.delete_prefix("file://")
    def test(&block) = @check = block
  end

  def prefix = Pathname(ARGV[1])
  def testpath = Pathname(ARGV[2])
  def bin = prefix/"bin"
  def share = prefix/"share"
  def man1 = share/"man/man1"
  def bash_completion = prefix/"etc/bash_completion.d"
  def zsh_completion = share/"zsh/site-functions"
  def fish_completion = share/"fish/vendor_completions.d"
  def system(*words) = Kernel.system(*words.map(&:to_s), exception: true)
  def assert_match(wanted, text) = text[wanted] || raise("#{wanted} is not in #{text[0, 400]}")

  def shell_output(line, status = 0)
    output = `#{line}`
    raise "#{line} ended with #{$?.exitstatus}: #{output}" if $?.exitstatus != status

    output
  end
end

load File.expand_path(ARGV[0])
formula = ActionTui.new
Dir.chdir(ActionTui.repository) { formula.install }
Dir.chdir(formula.testpath) { formula.instance_eval(&ActionTui.check) }
puts formula.caveats

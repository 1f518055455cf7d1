package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.event.BreakpointEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code molt agent}: programs that javac has built, and that have their own {@code main}. */
class AgentIT extends EndToEnd {
    private PlainProgram program;

    @BeforeEach
    void createProgram() throws IOException {
        game = newGame("my game, 100%");
        program = new PlainProgram(game, terminal);
    }

    @Test
    void newMembersAndFilesLandAndWhatNeedsASwapWaitsForTheNextLaunch() throws IOException {
        program.withLauncher().save("Foe", """
                class Foe {
                    static int level = 1;
                    int hp = 10;
                    int pace = 2;
                    Object show(String line) { return --hp + " " + pace; }
                }""");
        Running running = program.build().start();
        assertThat(program.ask("")).isEqualTo("9 2");

        program.save("Shield", "class Shield { int strength() { return Foe.level * 5; } }");
        program.edit(
                "Foe",
                "int pace = 2;",
                "int pace = 3; Shield shield = new Shield();",
                "+ pace",
                "+ pace + \" \" + shield.strength()");
        program.reload();
        game.molt("set", "Foe.level", "2").succeeded();
        assertThat(program.ask("")).isEqualTo("8 3 10");

        program.edit("Foe", "--hp", "--hq");
        assertThat(program.refusal()).contains("Foe.java:5");
        program.edit("Foe", "--hq", "--hp", "int hp", "double hp");
        assertThat(program.refusal()).contains("Foe.java:1: the save waits", "Start the program again", "'hp'");
        assertThat(program.ask("")).isEqualTo("7 3 10");
        assertThat(game.molt("ls").exitedWith(1).err()).contains("takes only status");

        running.endInput();
        running.awaitExit().succeeded();
        program.start();
        assertThat(program.ask("")).isEqualTo("9.0 3 5");
        assertThat(program.classes.resolve("game/Shield.class")).doesNotExist();
    }

    @Test
    void whatRanBeforeTheLoopIsSetUpCodeAndWhatFollowsItIsNot() throws IOException {
        program.save("Launcher", """
                public class Launcher {
                    // fields
                    public static void main(String[] words) throws Exception {
                        Launcher game = new Launcher();
                        game.load();
                        game.play();
                        game.close();
                    }
                    void load() { /* load */ }
                    void init() { System.out.flush(); /* init */ }
                    void close() { /* close */ }
                    void play() throws Exception {
                        init();
                        /* play */
                        while (System.in.read() > 0) { tick(); }
                    }
                    void tick() { /* tick */ System.out.println("old"); }
                }""");
        program.build().start();
        assertThat(program.ask("")).isEqualTo("old");

        program.edit(
                "Launcher",
                "// fields",
                "String map; int lives; String font; boolean closed; int ticks;",
                "/* load */",
                "map = \"cave\";",
                "/* init */",
                "lives = 3;",
                "/* play */",
                "font = \"mono\";",
                "/* close */",
                "closed = true;",
                "/* tick */",
                "ticks++;",
                "\"old\"",
                "map + lives + font + closed + ticks");
        program.reload();

        assertThat(program.ask("")).isEqualTo("cave3monofalse1");
    }

    @Test
    void anEditOfAllObjectsWaitsIfSomeCannotBeFound() throws IOException {
        program.withLauncher().save("Foe", "class Foe { int hp = 1; Object show(String line) { return hp; } }");
        program.edit("Launcher", "var in =", "for (int i = 0; i < 20_000; i++) foes.add(0, new Foe()); var in =");
        program.build().start();
        assertThat(program.ask("")).isEqualTo("1");

        program.edit("Foe", "hp = 1", "hp = 2");

        assertThat(program.refusal()).contains("the save waits", "every Foe");
        assertThat(program.ask("")).isEqualTo("1");
    }

    @Test
    void theProgramBehavesAsItDoesWithoutTheFlag() throws IOException {
        program.save("Probe", """
                import java.io.*;
                import java.util.*;
                public class Probe implements Serializable {
                    enum Way { UP, DOWN }
                    static class Plain { static final List<String> NAMES = List.of(); int count; }
                    static class Saved implements Serializable { static final int[] COSTS = {1}; }
                    record Point(int x) {}
                    int turn(Way way) { switch (way) { case UP: return 1; default: return 2; } }
                    public static void main(String[] words) throws Exception {
                        System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "37");
                        System.out.println(java.util.concurrent.ForkJoinPool.getCommonPoolParallelism());
                        Class<?> type = Probe.class;
                        System.out.println(type.getClassLoader() == ClassLoader.getSystemClassLoader());
                        System.out.println(type.getProtectionDomain().getCodeSource().getLocation());
                        System.out.println(type.getPackage().getImplementationVersion() + type.getResource("Probe.class"));
                        System.out.println(ObjectStreamClass.lookup(type).getSerialVersionUID());
                        System.out.println(List.of(Plain.class.getDeclaredFields()) + " " + Plain.class.getDeclaredMethods().length);
                        System.out.println(ObjectStreamClass.lookup(Saved.class).getSerialVersionUID());
                        for (var field : List.of(Plain.class.getDeclaredField("NAMES"), Point.class.getDeclaredField("x"))) {
                            field.setAccessible(true);
                            try { field.set(new Point(1), field.get(new Point(2))); } catch (IllegalAccessException e) { System.out.println(field); }
                        }
                        System.out.println(type.getDeclaredMethod("turn", Way.class).getParameters()[0].getName());
                        System.out.println(Thread.activeCount() + " " + new Thread().getName());
                        System.out.println(List.of(new Throwable().getStackTrace()));
                        java.util.function.IntSupplier depth = () -> new Throwable().getStackTrace().length;
                        System.out.println(depth.getAsInt());
                        System.out.println(ClassLoader.getSystemResource("org/objectweb/asm/ClassReader.class"));
                        System.out.println(System.getProperty("java.class.path"));
                        assert false;
                        System.exit(7);
                    }
                }""");
        Path jar = scratch.resolve("game.jar");
        Path manifest =
                Files.writeString(scratch.resolve("manifest"), "Main-Class: game.Probe\nImplementation-Version: 4.2\n");
        PlainProgram.tool(
                "jar",
                List.of(
                        "cfm",
                        jar.toString(),
                        manifest.toString(),
                        "-C",
                        program.build().classes.toString(),
                        "."));
        String expected = terminal.java("-jar", jar).exitedWith(7).out();
        String flag = program.flag();

        Finished first = terminal.java(flag, "-jar", jar).exitedWith(7);
        Finished cached = terminal.java(flag, "-jar", jar).exitedWith(7);

        assertThat(first.out()).isEqualTo(expected);
        assertThat(first.err()).contains("Compiling");
        assertThat(cached.out()).isEqualTo(expected);
        assertThat(cached.err().lines()).containsExactly("molt: Watching 1 file.");
    }

    @Test
    void aGameThatWasSavedWithoutTheFlagLoadsWithIt() throws IOException {
        program.save("Order", """
                class Order implements java.io.Serializable {
                    Runnable task = (Runnable & java.io.Serializable) () -> {};
                }""");
        program.save("Bag", """
                class Bag implements java.io.Serializable {
                    Object token() { return new Object() {}; }
                    Object items = new java.util.ArrayList<String>() {};
                }""");
        program.save("Chest", "class Chest implements java.io.Serializable { Object items = new Bag() {}; }");
        program.save("Saver", """
                import java.io.*;
                public class Saver {
                    public static void main(String[] words) throws Exception {
                        if (new File(words[0]).exists()) {
                            new ObjectInputStream(new FileInputStream(words[0])).readObject();
                        } else try (var out = new ObjectOutputStream(new FileOutputStream(words[0]))) {
                            out.writeObject(java.util.List.of(new Order(), new Bag(), new Chest()));
                        }
                    }
                }""");
        Path saved = scratch.resolve("game.ser");
        terminal.java("-cp", program.build().classes, "game.Saver", saved).succeeded();

        Finished loaded = terminal.java(program.flag(), "-cp", program.classes, "game.Saver", saved);

        assertThat(loaded.succeeded().err()).contains("Watching 2 files", "Bag.java", "Order.java");
    }

    @Test
    void aRemovedLambdaMakesTheSaveWaitOnlyIfItsNextCallWouldThrow() throws IOException {
        String rule = "rules.add(() -> 7);";
        String listener = "listeners.add(() -> heard++);";
        String passing = "java.util.Optional.of(line).map(text -> text + heard);";
        program.withLauncher().save("Foe", """
                class Foe {
                    java.util.List<java.util.function.IntSupplier> rules = new java.util.ArrayList<>();
                    java.util.List<Runnable> listeners = new java.util.ArrayList<>();
                    int heard;
                    void join() { %s %s }
                    Object show(String line) {
                        if (rules.isEmpty()) join();
                        %s
                        for (Runnable each : listeners) each.run();
                        return rules.get(0).getAsInt() + " " + heard;
                    }
                }""".formatted(rule, listener, passing));
        Running running = program.build().start();
        assertThat(program.ask("")).isEqualTo("7 1");

        program.edit("Foe", listener, "", passing, "");
        program.reload();
        program.edit("Foe", rule, "");

        assertThat(program.refusal()).contains("Foe.java:5: the save waits", "must return a value");
        assertThat(program.ask("")).isEqualTo("7 1");
        assertThat(running.log()).contains("switched off").doesNotContain("afterReload");
    }

    @Test
    void aFileThatMoltCannotCompileRunsAsItWasBuilt() throws IOException {
        String base =
                "abstract class Base { interface Bonus { int of(); } int hp = 4; int getHp() { return hp; } void meet(Foe foe) {} }";
        program.withLauncher().save("Base", base).save("Foe", """
                class Foe extends Base {
                    Object show(String line) { Bonus bonus = () -> 1; return getHp() + bonus.of(); }
                }""");
        game.write("core/src/main/kotlin/Tools.kt", "fun one() = 1")
                .write("android/src/main/java/Phone.java", "class Phone {}");
        program.build().save("Base", base.replace("int getHp() { return hp; }", "@Getter int other;"));
        Files.delete(program.classes.resolve("Phone.class"));
        Running running = program.start();
        assertThat(program.ask("")).isEqualTo("5");
        assertThat(running.log()).contains("Base.java", "android/src/main/java is not watched");

        program.edit("Foe", "-> 1", "-> 2");
        program.reload();
        assertThat(program.ask("")).isEqualTo("6");

        program.edit("Base", "hp = 4", "hp = 5");
        game.write("core/src/main/kotlin/Tools.kt", "fun one() = 2");
        assertThat(program.refusal()).contains("Base.java:1: the save waits", "Getter", "Tools.kt", "it is not Java");
    }

    @Test
    void aLaunchInTheMiddleOfARefactoringRunsTheLastBuild() throws IOException {
        program.withLauncher()
                .save("Foe", "class Foe { Object show(String line) { return line; } }")
                .build();
        program.edit("Foe", "show", "describe");

        program.start();

        assertThat(program.ask("built")).isEqualTo("built");
        assertThat(game.molt("status").succeeded().out())
                .contains("Launcher.java, as Molt cannot compile it", "Foe.java, as it has lost a member");
    }

    @Test
    void underADebuggerASaveLandsAndBreakpointsHitAgainAfterReattaching() throws Exception {
        program.withLauncher().save("Foe", """
                class Foe {
                    Object show(String line) {
                        int size = line.length();
                        return size;
                    }
                }""");
        String debug = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0";
        Running running = terminal.startJava(debug, program.build().flag(), "-cp", program.classes, "game.Launcher");
        running.type("ab");
        running.eventually(() -> assertThat(running.output()).endsWith("\n2\n"));

        try (JdiClient debugger = new JdiClient(portOf(running, 0))) {
            debugger.breakAt("game.Foe", 4);
            running.type("a");
            BreakpointEvent stop = debugger.awaitStop();
            assertThat(JdiClient.locals(stop)).containsEntry("size", "1");
            stop.thread().resume();

            program.edit("Foe", "length()", "length() * 10");
            program.reload();
            running.type("abc");
            running.eventually(() -> assertThat(running.output()).endsWith("\n30\n"));
        }
        try (JdiClient debugger = new JdiClient(portOf(running, 1))) {
            debugger.breakAt("game.Foe", 4);
            running.type("abcd");
            assertThat(JdiClient.locals(debugger.awaitStop())).containsEntry("size", "40");
        }
    }

    /** The JVM prints a port at its start, and another each time that a debugger has left. */
    private static int portOf(Running running, int index) throws IOException {
        running.eventually(
                () -> assertThat(running.output().split("address: ", -1)).hasSizeGreaterThan(index + 1));
        return Integer.parseInt(
                running.output().split("address: ", -1)[index + 1].split("\\R", -1)[0]);
    }

    @Test
    void aWrongFolderIsRefusedAndNeverEndsTheProgram() throws IOException {
        assertThat(game.molt("agent").exitedWith(1).err()).contains("no Java sources", "molt agent SOURCE");
        assertThat(game.molt("agent", "missing").exitedWith(1).err()).contains("There is no source folder");
        program.withLauncher()
                .save("Foe", "class Foe { Object show(String line) { return line; } }")
                .build();
        String flag = program.flag("core/src");
        FileUtils.deleteDirectory(game.root.resolve("core").toFile());

        Running running = terminal.startJava(flag, "-cp", program.classes, "game.Launcher");
        running.type("alive");
        running.endInput();

        Finished finished = running.awaitExit().succeeded();
        assertThat(finished.out()).isEqualToIgnoringNewLines("alive");
        assertThat(finished.err()).contains("There is no source folder", "runs without hot reload");
    }

    @Test
    void theSwingSampleTakesANewFieldAndNewDrawingWhileItPlays() throws IOException {
        FileUtils.copyDirectory(
                Terminal.CHECKOUT.resolve("projects/plain/src").toFile(),
                game.root.resolve("src").toFile());
        try (Desktop desktop = new Desktop()) {
            terminal.environment().put("DISPLAY", desktop.start(scratch));
            Running running = program.build().start("bounce.Bounce");
            running.awaitLog("Watching 3 files.");
            Path court = game.root.resolve("src/main/java/bounce/Court.java");
            String source = Files.readString(court);
            String drawing = "graphics.setColor(Color.WHITE);";
            Files.writeString(court, source.replace(drawing, drawing + " System.out.println(\"drawn\");"));
            running.eventually(() -> assertThat(running.output()).contains("drawn"));

            Files.writeString(
                    court,
                    source.replace("private int score;", "private int score; private int updates = 1000;")
                            .replace("balls.forEach(ball -> ball.move(seconds));", "updates++;")
                            .replace(
                                    drawing,
                                    drawing
                                            + " System.out.println(updates > 1003 ? \"moved \" + balls.size() : \"\");"));

            running.eventually(() -> assertThat(running.output()).contains("moved 7"));
            assertThat(running.kill().err()).doesNotContain("error", "warning", "Exception");
        }
    }
}

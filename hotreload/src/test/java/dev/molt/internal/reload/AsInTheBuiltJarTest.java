package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Component;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A loader for each file does not show: not to libraries, the JDK, or a file that uses its package. */
class AsInTheBuiltJarTest {
    private static final String NAMES = """
            package lib;
            import java.io.*;
            public class Names {
                public static Class<?> plain(String n) throws Exception { return Class.forName(n); }
                public static Class<?> by(String n, ClassLoader l) throws Exception { return Class.forName(n, true, l); }
                public static Class<?> bound(String n) throws Exception { return java.lang.invoke.MethodHandles.lookup().findClass(n); }
                static Class<?> given; static class First { static final Class<?> TYPE = given; }
                public static Class<?> first(Class<?> c) { given = c; return First.TYPE; }
                public static Object copy(Object o) throws Exception {
                    var bytes = new ByteArrayOutputStream();
                    try (var out = new ObjectOutputStream(bytes)) { out.writeObject(o); }
                    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
                }
            }""";

    private final ClassLoader outerContext = Thread.currentThread().getContextClassLoader();

    @TempDir
    Path scratch;

    @TempDir
    Path folder;

    private LiveGame game;

    @BeforeEach
    void makeProject() {
        game = new LiveGame(folder);
    }

    @AfterEach
    void closeProject() {
        game.close();
        Thread.currentThread().setContextClassLoader(outerContext);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lib.Names.plain(name)",
                "lib.Names.plain(Dto[][].class.getName()).componentType().componentType()",
                "lib.Names.by(name, lib.Names.class.getClassLoader())",
                "lib.Names.by(name, context)",
                "lib.Names.class.getClassLoader().loadClass(name)",
                "lib.Names.copy(new Dto()).getClass()",
                "context.loadClass(name)",
                "Class.forName(name, true, context)",
                "com.fasterxml.jackson.databind.type.TypeFactory.defaultInstance().findClass(name)"
            })
    void aLookUpByNameFindsTheCurrentClassAndHoldsNoOldOne(String lookUp) throws Exception {
        playWithLibrary(lookUp);
        assertThat(probe()).isEqualTo(true);
        game.touch("Dto");
        assertThat(probe()).isEqualTo(true);
        game.assertOldCodeUnloads();
    }

    @ParameterizedTest
    @CsvSource({
        "lib.Names.bound(name), a library has looked up Dto",
        "lib.Names.first(Dto.class), lib.Names$First.TYPE is final"
    })
    void aSwapWaitsIfALibraryWouldKeepTheOldClass(String lookUp, String cause) throws Exception {
        playWithLibrary(lookUp);
        assertThat(probe()).isEqualTo(true);
        assertThat(game.forceSwap("Dto").tryReload().errors())
                .singleElement()
                .asString()
                .contains("Dto.java:1: the save waits", cause, "Start Molt again")
                .doesNotContain("rerun");
        assertThat(game.project().pipeline().hasSaveForNextPlay()).isFalse();
        assertThat(probe()).isEqualTo(true);
    }

    @Test
    void theJdksServiceProvidersAreFound() throws Exception {
        game.script("A", "public Object probe() { return java.util.random.RandomGenerator.getDefault().nextInt(1); }");
        play();
        assertThat(probe()).isEqualTo(0);
        assertThat(Thread.currentThread().getContextClassLoader().getResource("org/objectweb/asm/Type.class"))
                .isNull();
    }

    @Test
    void theDefaultSerialVersionIsThatOfTheCompiledClass() throws Exception {
        game.source(
                        "Base",
                        "public class Base implements java.io.Serializable { static final List<String> ALL = List.of(); int n; }")
                .source("Dto", "public class Dto extends Base { int f() { return 1; } }")
                .play();
        ObjectStreamClass.lookup(game.project().scripts().classNamed("Dto")).getSerialVersionUID();
        game.touch("Base").change("Dto", "return 1", "return 2");
        var program = game.project().scripts().current().program();
        ClassLoader plain = new ClassLoader(null) {
            @Override
            protected Class<?> findClass(String name) {
                byte[] bytes = program.owner(name).file().classes().get(name);
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
        for (String name : new String[] {"Base", "Dto"}) {
            assertThat(ObjectStreamClass.lookup(game.project().scripts().classNamed(name))
                            .getSerialVersionUID())
                    .isEqualTo(ObjectStreamClass.lookup(plain.loadClass(name)).getSerialVersionUID());
        }
    }

    @Test
    void aLeafThatUsesPackageMembersIsSwappedAlone() {
        game.source("Hub", "public class Hub { static Hub instance = new Hub(); int score; void add() { score++; } }")
                .script("Other", "public void update(float dt) { Hub.instance.add(); }")
                .script("Leaf", "int seen; public void update(float dt) { seen = ++Hub.instance.score; }")
                .play("Leaf");
        assertThat(game.edit("Leaf", "int seen;", "int seen, more;").reload().reloaded())
                .containsExactly("scripts/Leaf.java");
        assertThat(game.step(1).get("Leaf.seen")).isEqualTo(2);
    }

    private void playWithLibrary(String lookUp) throws IOException {
        Path source = Files.writeString(scratch.resolve("Names.java"), NAMES);
        Path classes = scratch.resolve("classes");
        Path libs = Files.createDirectories(folder.resolve("libs"));
        run("javac", "--release", "17", "-d", classes.toString(), source.toString());
        run("jar", "cf", libs.resolve("names.jar").toString(), "-C", classes.toString(), ".");
        game.source("Dto", "public class Dto implements java.io.Serializable {}")
                .script(
                        "A",
                        "public Object probe() throws Exception { String name = Dto.class.getName();"
                                + " ClassLoader context = Thread.currentThread().getContextClassLoader(); return "
                                + lookUp + " == Dto.class; }");
        play();
    }

    private void play() {
        game.play("A");
        Thread.currentThread()
                .setContextClassLoader(game.project()
                        .scripts()
                        .current()
                        .platform()
                        .libraries()
                        .context());
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private Object probe() throws ReflectiveOperationException {
        Component script = game.component("A");
        return script.getClass().getMethod("probe").invoke(script);
    }
}

package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.compile.ScriptCompiler;
import dev.molt.internal.reload.compile.TypeIndex;
import dev.molt.internal.reload.source.SourceFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;

class LanguageTest extends LiveGameTest {
    private String errors() {
        return String.join("\n", game.project().pipeline().errors());
    }

    @Test
    @EnabledForJreRange(minVersion = 25)
    void aModuleImportGivesItsClassesAndYieldsToEveryOtherImport() {
        game.write("scripts/A.java", """
                import module java.desktop;
                import module java.sql;
                import module java.base;
                import java.util.List;
                import dev.molt.*;
                public class A extends Component {
                    List<Path> paths = List.of(Path.of("a"));
                    Color color = Color.WHITE;
                    Point point = new Point(1, 2);
                    Logger logger;
                    Random own = new Random();
                }""");
        game.write("scripts/Random.java", "public class Random {}").play("A");
        assertThat(game.get("A.own").getClass().getName()).isEqualTo("Random");
        assertThat(game.get("A.point")).isInstanceOf(java.awt.Point.class);

        game.edit("A", "Logger logger;", "Date ambiguous; Unsafe hidden;")
                .write("scripts/B.java", "import module no.such; class B {}");
        game.tryReload();
        assertThat(errors()).contains("Date is ambiguous", "Unsafe cannot be resolved", "no.such cannot be resolved");
    }

    @Test
    void aTextBlockMayHaveAnyLineEnds() {
        game.write(
                        "scripts/A.java",
                        "public class A extends dev.molt.Component {\r String s = \"\"\"\r  one\r  two\"\"\";\r}")
                .play("A");
        assertThat(game.get("A.s")).isEqualTo("one\ntwo");
    }

    @Test
    @EnabledForJreRange(minVersion = 25, maxVersion = 25)
    void aPreviewFeatureIsCalledThat() {
        game.script("A", "boolean f(int i) { return i instanceof byte b; }")
                .script("B", "Object o = StableValue.of();")
                .open();
        assertThat(errors()).contains("A.java:2", "Molt does not support preview features");
        assertThat(game.log.latest())
                .anySatisfy(entry ->
                        assertThat(entry.text()).contains("B.java:2", "Molt does not support preview features"));
    }

    @Test
    void codeThatAProcessorWouldGenerateIsExplained(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("maker.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new ZipEntry("META-INF/services/javax.annotation.processing.Processor"));
        }
        try (ClassPath classPath = new ClassPath(List.of(jar), Assertions::fail)) {
            SourceFile source =
                    SourceFile.of("A.java", "class A { int hp = getHp(); }".getBytes(StandardCharsets.UTF_8));
            assertThat(new ScriptCompiler(classPath)
                            .compile(List.of(source), TypeIndex.EMPTY)
                            .get(0)
                            .diagnostics())
                    .singleElement()
                    .asString()
                    .contains(
                            "getHp()", "If maker.jar should generate it: Molt does not support annotation processors");
        }
    }
}

package dev.molt.internal.reload.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.ScriptCompiler;
import dev.molt.internal.reload.compile.TypeIndex;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.reload.source.SourceFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnitFormatTest {
    private static final String SOURCE = """
            import dev.molt.*;
            @FormerName("Old") public sealed class A extends Component implements Runnable permits A.B {
                static final class B extends A {}
                enum Kind { ONE }
                static final Kind[] KINDS = Kind.values();
                static final int LIMIT = 3;
                String odd = "\\ud800 é 語";
                public void run() { int n = 1; ticker().after(this, 2, () -> odd += n); new Object() { int m = n; }; }
                public void Update(float dt) { super.update(dt); }
            }
            """;

    private static Unit compile() {
        try (ClassPath classPath = new ClassPath(List.of(), problem -> {})) {
            SourceFile source = SourceFile.of("scripts/A.java", SOURCE.getBytes(StandardCharsets.UTF_8));
            return new Unit(new ScriptCompiler(classPath)
                    .compile(List.of(source), TypeIndex.EMPTY)
                    .get(0));
        }
    }

    @Test
    void aUnitComesBackWhole() {
        Unit unit = compile();
        assertThat(unit.file().diagnostics()).hasSize(1).noneMatch(Diagnostic::isError);
        assertThat(UnitFormat.read(EntryReader.of(UnitFormat.write(unit))).rewrittenSoFar())
                .isNull();
        assertThat(unit.rewritten(BuildType.DEBUG).sites()).hasSize(2);

        assertThat(UnitFormat.read(EntryReader.of(UnitFormat.write(unit))))
                .usingRecursiveComparison()
                .isEqualTo(unit);
    }

    @Test
    void anEntryThatIsCutShortOrChangedIsNoEntry() {
        byte[] entry = UnitFormat.write(compile());
        for (int at = 0; at < entry.length; at += 3) {
            byte[] changed = entry.clone();
            changed[at] ^= 4;
            assertThat(EntryReader.of(changed)).isNull();
            assertThat(EntryReader.of(Arrays.copyOf(entry, at))).isNull();
        }
    }

    /** For a long run, set molt.tries and molt.seed. */
    @Test
    void damageIsAMissAndNeverThrowsEvenIfTheChecksumFits() {
        Unit unit = compile();
        unit.rewritten(BuildType.DEBUG);
        byte[] entry = UnitFormat.write(unit);
        long seed = Long.getLong("molt.seed", 1);
        Random random = new Random(seed);
        int[] numbers = {-1, -2, 0, 1, 1000, Integer.MAX_VALUE, Integer.MIN_VALUE};
        for (int left = 20 * Integer.getInteger("molt.tries", 100); left > 0; left--) {
            byte[] damaged =
                    Arrays.copyOf(entry, random.nextInt(4) == 0 ? random.nextInt(9, entry.length) : entry.length);
            int end = damaged.length - Integer.BYTES;
            ByteBuffer.wrap(damaged)
                    .putInt(random.nextInt(end - Integer.BYTES), numbers[random.nextInt(numbers.length)]);
            assertThat(UnitFormat.parse(damaged) != null).as("seed %d", seed).isEqualTo(Arrays.equals(damaged, entry));
            ByteBuffer.wrap(damaged).putInt(end, EntryWriter.checksum(damaged, end));
            assertThatCode(() -> UnitFormat.parse(damaged)).as("seed %d", seed).doesNotThrowAnyException();
        }
    }

    @Test
    void theCacheDoesNotBringBackADeletedProject(@TempDir Path scratch) throws IOException {
        Project project = Project.at(Files.createDirectory(scratch.resolve("game")));
        try (ClassPath classPath = new ClassPath(List.of(), problem -> {})) {
            CompileCache cache = new CompileCache(project, BuildType.DEBUG, classPath);
            Files.delete(project.root());
            cache.store(compile());
        }
        assertThat(project.root()).doesNotExist();
    }
}

package dev.molt.internal.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.compile.BuildType;
import dev.molt.internal.compile.ClassPath;
import dev.molt.internal.compile.ScriptCompiler;
import dev.molt.internal.compile.TypeIndex;
import dev.molt.internal.plan.Unit;
import dev.molt.internal.source.Diagnostic;
import dev.molt.internal.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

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
}

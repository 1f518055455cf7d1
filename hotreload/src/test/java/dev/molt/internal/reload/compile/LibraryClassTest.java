package dev.molt.internal.reload.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hiding the library methods that a source does not name changes neither its classes nor its messages. */
class LibraryClassTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Object f(Integer n, String s, char c) { n++; s += n + 1.5f; switch (s) { case \"a\": return c; default: return n; } }",
                "Object f(Thread.State state) { return switch (state) { case NEW -> 1; default -> String.class; }; }",
                "void f(Scanner in) { try (in) { in.forEachRemaining(String::strip); } }",
                "void f(java.net.URLClassLoader open) { try (open) {} }",
                "void f(ServiceLoader<String> all) { for (String each : all) { assert each != null : each; } }",
                "record Pair(String a, float b) {} enum Kind { ONE {} }",
                "Comparator<String> order = (Comparator<String> & java.io.Serializable) String::compareTo;",
                "Object f(java.lang.invoke.MethodHandle handle) throws Throwable { return (int) handle.invokeExact(1L); }",
                "class Longer extends org.joml.Vector2f {} Object other = new org.joml.Vector3f() {};",
                "abstract class Longer extends org.joml.Vector2f implements Cloneable { float twice() { return 2 * length(); } }",
                "interface Zero { Object zero(); } abstract class Bridged extends org.joml.Vector2f implements Zero {}",
                "org.joml.Vector2fc notFunctional = () -> 1f;",
                "int f(String s) { return s.lenght(); }",
                "boolean f(String s) { return s.equ\\u0061ls(s); }",
                "float f(org.joml.Vector2f v) { return v.add(1, 2).normalize().x + Math.abs(-1); }"
            })
    void theResultIsTheSame(String members) {
        List<SourceFile> sources = List.of(SourceFile.of(
                "scripts/A.java",
                ("import java.util.*; public class A { " + members + " }").getBytes(StandardCharsets.UTF_8)));
        try (ClassPath classPath = new ClassPath(List.of(), problem -> {})) {
            ScriptCompiler compiler = new ScriptCompiler(classPath);
            CompiledFile quick = compiler.compile(sources, TypeIndex.EMPTY).get(0);
            CompiledFile whole =
                    compiler.compile(sources, TypeIndex.EMPTY, null).get(0);
            assertThat(quick.diagnostics()).isEqualTo(whole.diagnostics());
            assertThat(quick.classes()).usingRecursiveComparison().isEqualTo(whole.classes());
        }
    }
}

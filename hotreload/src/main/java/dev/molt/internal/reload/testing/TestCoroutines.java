package dev.molt.internal.reload.testing;

import dev.molt.MoltException;
import dev.molt.internal.core.session.TestPreparation;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.coroutine.CoroutineCheck;
import dev.molt.internal.reload.coroutine.CoroutineIndex;
import dev.molt.internal.reload.coroutine.CoroutineMarks;
import dev.molt.internal.reload.coroutine.CoroutineRewriter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Makes coroutines resumable in tests that Maven or an IDE has compiled, by rewriting their classes in memory. A build
 * step or a {@code -javaagent} flag would not be reliable, as an IDE writes class files whenever it likes, and starts
 * tests with JVM flags of its own.
 */
public final class TestCoroutines implements TestPreparation {
    /** The class loaders that {@link #prepare} has already handled, so that it does not scan their classes again. */
    private static final Set<ClassLoader> PREPARED = Collections.newSetFromMap(new WeakHashMap<>());

    @Override
    public void prepare(List<Path> classFolders, ClassLoader loader) {
        synchronized (PREPARED) {
            if (!PREPARED.contains(loader)) {
                Map<String, byte[]> classes = rewritten(classFolders, loader);
                if (!classes.isEmpty()) {
                    install(classes, loader);
                }
                PREPARED.add(loader);
            }
        }
    }

    private static Map<String, byte[]> classesIn(List<Path> folders) {
        Map<String, byte[]> classes = new TreeMap<>();
        for (Path folder : folders) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file :
                        files.filter(each -> each.toString().endsWith(".class")).toList()) {
                    String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
                    classes.putIfAbsent(name.substring(0, name.length() - ".class".length()), Files.readAllBytes(file));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        // Leave out Molt's own classes. They are in a class folder, and not in a jar, if an IDE has Molt's source open.
        classes.keySet().removeIf(name -> name.startsWith("dev/molt/"));
        return classes;
    }

    /**
     * Returns the rewritten bytes of the classes in those folders that contain coroutine code, by internal name. If a
     * coroutine breaks a rule, as by waiting in the wrong place, it throws a {@link MoltException} that lists the
     * errors.
     */
    public static Map<String, byte[]> rewritten(List<Path> classFolders, ClassLoader loader) {
        Map<String, byte[]> classes = classesIn(classFolders);
        // There is nothing to do if no class calls Wait. That is also so under 'molt test', which has already rewritten
        // those calls.
        if (classes.values().stream().noneMatch(CoroutineMarks::callsWait)) {
            return Map.of();
        }
        CoroutineIndex index = new CoroutineIndex(name -> {
            try (InputStream in = loader.getResourceAsStream(name + ".class")) {
                return in == null ? null : in.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        Set<String> errors = new LinkedHashSet<>();
        Map<String, byte[]> marked = new HashMap<>();
        classes.forEach((name, bytes) -> {
            byte[] result = CoroutineCheck.marked(
                    bytes,
                    index,
                    problem -> errors.add(problem.fileName() + ":" + problem.line() + ": " + problem.message()));
            if (result != bytes) {
                marked.put(name, result);
            }
        });
        if (!errors.isEmpty()) {
            throw new MoltException(String.join("\n", errors));
        }
        ClassFiles.readExpanded(marked).forEach((name, type) -> {
            CoroutineRewriter.rewrite(type);
            marked.put(name, ClassFiles.write(type));
        });
        return marked;
    }

    /**
     * Makes the loader use the rewritten classes, by transforming each as it is loaded. Only those that are loaded
     * already are redefined, because redefining a class clears a debugger's breakpoints in it.
     */
    private static void install(Map<String, byte[]> classes, ClassLoader loader) {
        Instrumentation instrumentation = SelfAttach.instrumentation();
        instrumentation.addTransformer(new ClassFileTransformer() {
            @Override
            public byte @Nullable [] transform(
                    @Nullable ClassLoader definer,
                    @Nullable String name,
                    @Nullable Class<?> redefined,
                    ProtectionDomain domain,
                    byte[] bytes) {
                return definer == loader && redefined == null ? classes.get(name) : null;
            }
        });
        try {
            for (Class<?> type : instrumentation.getInitiatedClasses(loader)) {
                byte[] bytes = classes.get(Type.getInternalName(type));
                if (bytes != null) {
                    instrumentation.redefineClasses(new ClassDefinition(type, bytes));
                }
            }
        } catch (ClassNotFoundException | UnmodifiableClassException | UnsupportedOperationException e) {
            throw new MoltException("The coroutines cannot be prepared in this JVM: " + e + ". Use 'molt test'.", e);
        }
    }
}

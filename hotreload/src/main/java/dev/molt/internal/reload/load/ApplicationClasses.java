package dev.molt.internal.reload.load;

import dev.molt.internal.core.report.Log;
import dev.molt.internal.graph.access.AdoptedClasses;
import dev.molt.internal.graph.access.Cell;
import dev.molt.internal.graph.access.JdkHooks;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.InternalNames;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.runtime.ScriptRuntime;
import dev.molt.internal.reload.shape.NewArguments;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Has the application class loader of a plain program define Molt's version of each class, in place of the one that
 * the build made. The class then has the loader, package and code source that it has without Molt, and works with
 * classes that Molt did not compile. Its {@link ScriptLoader} supplies the bytes, but defines nothing. Safe on any
 * thread.
 *
 * <p>The bytes are made in a hook in {@code loadClass}, and a transformer only hands them over. Making them loads the
 * superclass, and the JVM would not transform a class that is loaded from inside a transformer.
 */
public final class ApplicationClasses implements ClassFileTransformer {
    /** The only classes of Molt's that the program can load: those that rewritten code names. */
    private static final List<String> RUNTIME = List.of(
            ScriptRuntime.class.getPackageName() + ".",
            Cell.class.getPackageName() + ".",
            NewArguments.class.getName(),
            "dev.molt.FormerName");

    /**
     * The loading state of one class: who supplies its bytes, and the class once it is defined. A thread locks the
     * entry while it loads the class.
     */
    private static final class Entry {
        volatile ScriptLoader supplier;
        volatile byte @Nullable [] bytesToDefine;
        volatile @Nullable Class<?> defined;

        Entry(ScriptLoader supplier) {
            this.supplier = supplier;
        }
    }

    private final ClassLoader application = ClassLoader.getSystemClassLoader();
    private final Instrumentation instrumentation;
    private final ClassPath built;
    private final Log log;
    private final Map<String, Entry> entries = new ConcurrentHashMap<>();

    /**
     * The protection domain of each package's classes. A class that the build has no class file for gets its package's
     * domain, because the JVM requires the same signers throughout a package.
     */
    private final Map<String, ProtectionDomain> domains = new ConcurrentHashMap<>();

    private final AtomicBoolean hasWarnedOfLoader = new AtomicBoolean();
    private volatile @Nullable ProtectionDomain firstDomain;

    public ApplicationClasses(Instrumentation instrumentation, ClassPath built, Log log) {
        this.instrumentation = instrumentation;
        this.built = built;
        this.log = log;
    }

    /** Installs the hooks that make the application class loader define Molt's version of each class from now on. */
    public void takeOver() throws ReflectiveOperationException, UnmodifiableClassException {
        instrumentation.addTransformer(this);
        JdkHooks.interceptClassLoading(instrumentation, this::classNamed);
    }

    /**
     * Returns one of those internal class names that the application class loader has already loaded, if there is any.
     * The loader can never define another class of that name.
     */
    public Optional<String> firstLoaded(Set<String> classNames) {
        return classNames.isEmpty()
                ? Optional.empty()
                : Arrays.stream(instrumentation.getInitiatedClasses(application))
                        .map(ScriptLoader::internalName)
                        .filter(classNames::contains)
                        .findFirst();
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String className,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        Entry entry = className == null || redefined != null ? null : entries.get(className);
        if (entry != null && loader != application && hasWarnedOfLoader.compareAndSet(false, true)) {
            log.warn("The program loads " + className
                    + " with a class loader of its own. Saves do not reach such classes.");
        }
        return entry != null && loader == application ? entry.bytesToDefine : null;
    }

    /** Records that {@code supplier} provides the bytes of that class. Does nothing if the class is already defined. */
    void claim(String className, ScriptLoader supplier) {
        Entry entry = entries.computeIfAbsent(className, unused -> new Entry(supplier));
        if (entry.defined == null) {
            entry.supplier = supplier;
        }
    }

    @Nullable
    Class<?> loaded(String className) {
        Entry entry = entries.get(className);
        return entry == null ? null : entry.defined;
    }

    Class<?> load(String name) throws ClassNotFoundException {
        return application.loadClass(name);
    }

    Class<?> define(byte[] bytes) {
        String packageName = InternalNames.packageOf(new ClassReader(bytes).getClassName());
        ProtectionDomain neighbours = domains.get(packageName);
        return AdoptedClasses.define(bytes, neighbours != null ? neighbours : firstDomain);
    }

    /**
     * Returns the class file from which to compute the default {@code serialVersionUID}. That value depends on the
     * compiler, and the program's saved games hold the one from its own build. So the result is the build's class file,
     * unless there is none or either version declares the field. Then it is {@code compiled}.
     */
    byte[] forSerialVersion(String className, byte[] compiled) {
        byte[] original = built.readBuilt(className);
        return original == null || declaresVersion(original) || declaresVersion(compiled) ? compiled : original;
    }

    /**
     * Adds the parameter names that the build's class has, from {@code javac -parameters}. Libraries such as Jackson
     * read them.
     */
    byte[] withParameterNames(String className, byte[] bytes) {
        byte[] original = built.readBuilt(className);
        List<MethodNode> named = original == null
                ? List.of()
                : ClassFiles.readDeclarations(original).methods.stream()
                        .filter(method -> method.parameters != null)
                        .toList();
        if (named.isEmpty()) {
            return bytes;
        }
        ClassNode type = ClassFiles.read(bytes);
        for (MethodNode method : named) {
            MethodNode own = ClassFiles.method(type, method.name, method.desc);
            if (own != null && own.parameters == null) {
                own.parameters = method.parameters;
            }
        }
        return ClassFiles.write(type);
    }

    /** Whether the JVM's flags, such as {@code -ea:game...}, enable assertions in that class. */
    static boolean hasAssertions(String className) {
        ClassWriter empty = new ClassWriter(0);
        empty.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, className + "$", null, "java/lang/Object", null);
        byte[] bytes = empty.toByteArray();
        return new ClassLoader(null) {
            boolean ask() {
                return defineClass(null, bytes, 0, bytes.length).desiredAssertionStatus();
            }
        }.ask();
    }

    private static boolean declaresVersion(byte[] classFile) {
        return ClassFiles.field(ClassFiles.readDeclarations(classFile), "serialVersionUID") != null;
    }

    private @Nullable Class<?> classNamed(String name) {
        String className = name.replace('.', '/');
        Entry entry = name.indexOf('/') < 0 ? entries.get(className) : null;
        try {
            if (entry != null) {
                return classOf(entry, name, className);
            }
            return name.startsWith("dev.molt.") && RUNTIME.stream().anyMatch(name::startsWith)
                    ? Class.forName(name, false, ApplicationClasses.class.getClassLoader())
                    : null;
        } catch (ClassNotFoundException missing) {
            return null;
        }
    }

    private @Nullable Class<?> classOf(Entry entry, String name, String className) {
        synchronized (entry) {
            // If bytesToDefine is set, the hook has been entered again from loadWithOwnBytes. The result is then null,
            // which lets the JDK's own loadClass go on and define the class.
            if (entry.defined != null || entry.bytesToDefine != null) {
                return entry.defined;
            }
            byte[] bytes;
            try {
                bytes = entry.supplier.bytesOf(className);
            } catch (RuntimeException fault) {
                log.error(name + " runs as it was built, because of a fault in Molt: " + fault);
                return null;
            }
            // Check again whether the class is defined. bytesOf lists the superclass's methods by reflection, which
            // loads this class if one of their signatures mentions it.
            if (entry.defined == null) {
                AdoptedClasses.adopt(name, entry.supplier);
                entry.bytesToDefine = bytes;
                try {
                    entry.defined = loadWithOwnBytes(name, bytes);
                } finally {
                    entry.bytesToDefine = null;
                }
            }
            return entry.defined;
        }
    }

    private Class<?> loadWithOwnBytes(String name, byte[] bytes) {
        try {
            Class<?> type = application.loadClass(name);
            domains.putIfAbsent(type.getPackageName().replace('.', '/'), type.getProtectionDomain());
            if (firstDomain == null) {
                firstDomain = type.getProtectionDomain();
            }
            return type;
        } catch (ClassNotFoundException notInTheBuild) {
            return define(bytes);
        }
    }
}

package dev.molt.internal.reload.testing;

import dev.molt.internal.core.chance.ScriptChance;
import dev.molt.internal.core.jdk.TrustedLookup;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.session.PlainScripts;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.InternalNames;
import dev.molt.internal.reload.rewrite.ChanceRewriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Implements {@link PlainScripts}: it scans class files for code that may behave differently in a replay. */
public final class PlainClasses implements PlainScripts {
    /**
     * Matches the calls whose result may depend on identity hashes, as the order of a {@code HashSet} does. The
     * bytecode does not show whether the keys really use identity hashes.
     */
    private static final Pattern HASHING = Pattern.compile(
            "java/util/(concurrent/)?(Concurrent|Weak)?Hash(Map|Set|table)\\.(<init>|new.*)"
                    + "|java/util/stream/Collectors\\.(toSet|to(Concurrent)?Map|groupingBy.*)|.*\\.hashCode|java/util/Objects\\.hash");

    /** Matches the descriptors of immutable types: the primitives, {@code String} and AWT's {@code Color}. */
    private static final Pattern CONSTANT_TYPE = Pattern.compile(".|Ljava/(lang/String|awt/Color);");

    /**
     * Asks the JVM whether a class has yet to be initialized. {@code LoadedClasses} can do that too, but it needs a
     * library that is not on the class path of a game's tests.
     */
    private static final @Nullable MethodHandle NEEDS_INITIALIZATION =
            TrustedLookup.ofUnsafe("shouldBeInitialized", boolean.class, Class.class);

    /**
     * The entry point that {@code ServiceLoader} finds. It scans the scripts, unless Molt has rewritten them already.
     */
    public static final class Finder implements PlainScripts.Finder {
        @Override
        public Optional<PlainScripts> find(List<Class<?>> scripts) {
            Map<Class<?>, ClassNode> classes = new LinkedHashMap<>();
            Set<String> mentioned = new HashSet<>();
            scripts.forEach(script -> addWithUsed(script, classes, mentioned));
            return mentioned.contains(Type.getInternalName(ScriptChance.class))
                    ? Optional.empty()
                    : Optional.of(new PlainClasses(classes));
        }
    }

    private final Map<Class<?>, ClassNode> classes;
    private final List<Class<?>> usedEarlier;

    private PlainClasses(Map<Class<?>, ClassNode> classes) {
        this.classes = classes;
        usedEarlier = initializedClasses();
    }

    @Override
    public List<Class<?>> initializedClasses() {
        return classes.keySet().stream().filter(PlainClasses::isInitialized).toList();
    }

    @Override
    public Optional<String> firstUnrepeatable() {
        return firstCall(false).or(this::firstUsedStatic).or(() -> firstCall(true));
    }

    private Optional<String> firstCall(boolean ofHashing) {
        for (ClassNode type : classes.values()) {
            for (MethodNode method : type.methods) {
                int line = 1;
                for (AbstractInsnNode instruction : method.instructions) {
                    line = instruction instanceof LineNumberNode number ? number.line : line;
                    Handle called = calledBy(instruction);
                    if (called != null && (ofHashing ? hashes(called) : ChanceRewriter.replaces(called))) {
                        return Optional.of(type.sourceFile + ":" + line + " uses " + nameOf(called)
                                + (ofHashing ? ", which may depend on hashes that the JVM chooses" : ""));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private Optional<String> firstUsedStatic() {
        return classes.entrySet().stream()
                .filter(each -> usedEarlier.contains(each.getKey()))
                .flatMap(each -> each.getValue().fields.stream()
                        .filter(field -> outlastsAnEngine(field, each.getKey()))
                        .map(field -> each.getKey().getSimpleName() + "." + field.name
                                + " may hold what an earlier test has left in it"))
                .findFirst();
    }

    private static boolean isInitialized(Class<?> type) {
        try {
            return NEEDS_INITIALIZATION != null && !(boolean) NEEDS_INITIALIZATION.invokeExact(type);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }

    private static boolean outlastsAnEngine(FieldNode field, Class<?> owner) {
        return ((field.access & Opcodes.ACC_STATIC) != 0 || owner.isEnum())
                && (field.access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM)) == 0
                && !((field.access & Opcodes.ACC_FINAL) != 0
                        && CONSTANT_TYPE.matcher(field.desc).matches());
    }

    private static boolean hashes(Handle called) {
        return HASHING.matcher(called.getOwner() + "." + called.getName()).matches();
    }

    private static @Nullable Handle calledBy(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call
                ? new Handle(
                        call.getOpcode() == Opcodes.INVOKESTATIC ? Opcodes.H_INVOKESTATIC : Opcodes.H_INVOKEVIRTUAL,
                        call.owner,
                        call.name,
                        call.desc,
                        call.itf)
                : ClassFiles.lambdaTarget(instruction);
    }

    private static String nameOf(Handle called) {
        String owner = InternalNames.withoutPackage(called.getOwner());
        return called.getName().equals("<init>") ? "new " + owner : owner + "." + called.getName();
    }

    private static void addWithUsed(Class<?> script, Map<Class<?>, ClassNode> classes, Set<String> mentioned) {
        ClassLoader loader = script.getClassLoader();
        Deque<String> open = new ArrayDeque<>();
        Remapper collector = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String name) {
                if (mentioned.add(name)) {
                    open.add(name);
                }
                return name;
            }
        };
        collector.map(Type.getInternalName(script));
        while (!open.isEmpty()) {
            String name = open.remove();
            URL file = loader.getResource(name + ".class");
            // Scan only the project's own classes, which come from folders and not from jars. Molt's are excluded by
            // name, because they come from a folder too if an IDE has Molt's source open.
            if (file == null || !file.getProtocol().equals("file") || name.startsWith("dev/molt/")) {
                continue;
            }
            try (InputStream in = file.openStream()) {
                ClassNode type = new ClassNode();
                ClassFiles.read(in.readAllBytes()).accept(new ClassRemapper(type, collector));
                classes.put(Class.forName(name.replace('/', '.'), false, loader), type);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (ClassNotFoundException | LinkageError notLoadable) {
                // Skip a class that cannot be loaded. The game cannot run it, so it cannot affect a replay.
            }
        }
    }
}

package dev.molt.internal.reload.rewrite;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.InitializerFinder;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.bytecode.SiteFinder;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.coroutine.CoroutineRewriter;
import dev.molt.internal.reload.source.SourceFile;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * One file's classes after Molt has rewritten them for reloading, with facts that were read from the original bytecode.
 *
 * @param initializers each field's initializer, keyed by {@code class.field}
 * @param finalStatics the static fields that the source declares final, as {@code class.field}
 * @param constants the compile-time constants, as {@code class.field}
 */
public record Rewritten(
        Map<String, byte[]> classes,
        List<Site> sites,
        Map<String, Initializer> initializers,
        Set<String> finalStatics,
        Set<String> constants) {

    public static Rewritten of(CompiledFile file, BuildType type) {
        Set<String> unguarded = new HashSet<>();
        while (true) {
            try {
                return rewrite(file, type, unguarded);
            } catch (MethodTooLargeException e) {
                if (!unguarded.add(e.getClassName() + "." + e.getMethodName())) {
                    throw new MoltException(
                            file.path() + ": the method " + e.getMethodName()
                                    + " is too close to the JVM's limit of 64 KiB. Split it.",
                            e);
                }
            }
        }
    }

    private static Rewritten rewrite(CompiledFile file, BuildType buildType, Set<String> unguarded) {
        Map<String, ClassNode> types = ClassFiles.readExpanded(file.classes());
        SiteFinder sites = new SiteFinder(SourceFile.fileName(file.path()), types);
        Map<String, Map<String, InitializerFinder.Found>> initializers = new HashMap<>();
        types.forEach((name, type) -> initializers.put(name, InitializerFinder.of(type, types)));
        types.forEach(
                (name, type) -> StateRewriter.markStaticInitializers(type, requireNonNull(initializers.get(name))));

        Rewritten result =
                new Rewritten(new HashMap<>(), sites.all(), new HashMap<>(), new HashSet<>(), new HashSet<>());
        sites.lambdas().forEach(CallbackRewriter::forward);
        for (ClassNode type : types.values()) {
            Map<String, InitializerFinder.Found> found = requireNonNull(initializers.get(type.name));
            result.noteFields(type, found);
            if (buildType == BuildType.PLAIN) {
                StateRewriter.open(type, found.values());
                EnumSwitches.speedUp(type, types.keySet());
                result.classes.put(type.name, ClassFiles.write(type));
                continue;
            }
            CoroutineRewriter.rewriteForReloading(type);
            VectorRewriter.bridgeReferences(type);
            type.methods.forEach(CallbackRewriter::adaptWrapperCalls);
            type.methods.forEach(method -> GuardRewriter.redirectExits(method, RuntimeCalls.OWNER));
            ChanceRewriter.rewrite(type);
            ReferenceBridges.addTo(type);
            for (MethodNode method : type.methods) {
                ColliderRewriter.rewrite(method);
                if (unguarded.contains(type.name + "." + method.name)) {
                    OutsideRewriter.watchAsAWhole(method);
                } else {
                    OutsideRewriter.watch(method);
                }
                // Give repeatable identity hashes to the JDK's and the engine's classes and enum constants that the
                // method uses. Those of scripts and libraries already get them when Molt loads them.
                HashRewriter.hashForeignKeysByName(
                        method, name -> name.startsWith("java/") || name.startsWith("dev/molt/"));
            }
            StateRewriter.open(type, found.values());
            HashRewriter.addHashField(type);
            type.methods.forEach(method -> ReflectionRewriter.rewrite(type, method));
            type.methods.stream()
                    .filter(method -> !unguarded.contains(type.name + "." + method.name))
                    .forEach(GuardRewriter::addChecks);
            EnumSwitches.speedUp(type, types.keySet());
            if (buildType == BuildType.RELEASE) {
                Release.dropLocals(type);
            }
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            result.classes.put(type.name, writer.toByteArray());
        }
        return result;
    }

    /** The key of a field in this record's maps. */
    public static String key(Field field) {
        return org.objectweb.asm.Type.getInternalName(field.getDeclaringClass()) + "." + field.getName();
    }

    private void noteFields(ClassNode type, Map<String, InitializerFinder.Found> found) {
        found.forEach((field, each) -> initializers.put(type.name + "." + field, each.initializer()));
        for (FieldNode field : type.fields) {
            if (StateRewriter.isStaticFinal(field)) {
                finalStatics.add(type.name + "." + field.name);
            }
            if (field.value != null) {
                constants.add(type.name + "." + field.name);
            }
        }
    }
}

package dev.molt.internal.reload.load;

import dev.molt.internal.graph.access.Companions;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.rewrite.MemberAccess;
import dev.molt.internal.reload.rewrite.PlainRewriter;
import dev.molt.internal.reload.rewrite.SerialVersion;
import dev.molt.internal.reload.rewrite.VectorRewriter;
import dev.molt.internal.reload.shape.Spares;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Makes the last changes to a class before a loader defines or redefines it: links for package access across loaders, a
 * {@code serialVersionUID}, and the {@link Spares}. They depend on other files, so they cannot be cached with the
 * rewritten class. The reports of {@link VectorRewriter} are added here too, as a patch must analyze the code without
 * them.
 */
final class ClassFitter {
    private final ScriptLoader loader;
    private final boolean grows;

    /**
     * For each file, the package-private members that it uses in other loaders, each with its declaring class. Entries
     * are never removed, as a patched class keeps its old methods.
     */
    private final Map<String, Map<String, String>> declarers = new ConcurrentHashMap<>();

    /** If {@code grows} is true, each class gets the {@link Spares} that let a patch add members to it. */
    ClassFitter(ScriptLoader loader, boolean grows) {
        this.loader = loader;
        this.grows = grows;
    }

    /**
     * Records the package-private members that a file uses, each with its declaring class. Call it after the loader has
     * been linked to those classes.
     */
    void notePackageUses(String path, Map<String, String> uses) {
        uses.forEach((member, declarer) -> {
            if (loader.links().to(declarer) != null) {
                declarers
                        .computeIfAbsent(path, unused -> new ConcurrentHashMap<>())
                        .put(member, declarer);
            }
        });
    }

    byte[] fit(LoadedFile file, byte[] bytes) {
        ClassReader header = new ClassReader(bytes);
        byte[] linked = link(file, header, bytes);
        if (!grows || Companions.isCompanion(header.getClassName())) {
            return linked;
        }
        Class<?> superclass = load(header.getSuperName());
        boolean isTopmost = superclass != null && ScriptLoader.of(superclass) == null;
        byte[] grown = Spares.addTo(linked, isTopmost ? superclass : null);
        ApplicationClasses application = loader.platform().application();
        return application == null
                ? grown
                : application.withParameterNames(
                        header.getClassName(), isTopmost ? PlainRewriter.registeringBirths(grown) : grown);
    }

    private byte[] link(LoadedFile file, ClassReader header, byte[] bytes) {
        Map<String, String> uses = declarers.getOrDefault(file.unit().path(), Map.of());
        // Serialization gives every enum the version zero.
        boolean serializable = (header.getAccess() & Opcodes.ACC_ENUM) == 0
                && (isSerializable(header.getSuperName())
                        || Arrays.stream(header.getInterfaces()).anyMatch(this::isSerializable));
        boolean mayWriteVectors = !loader.platform().isPlain() && VectorRewriter.mayWrite(bytes);
        if (uses.isEmpty() && !serializable && !mayWriteVectors) {
            return bytes;
        }
        ClassNode type = ClassFiles.read(bytes);
        if (mayWriteVectors) {
            VectorRewriter.reportWrites(type, this::isScript);
        }
        type.methods.forEach(method -> MemberAccess.linkToDeclarers(method, uses));

        byte[] compiled = file.unit().file().classes().get(type.name);
        if (serializable && compiled != null) {
            ApplicationClasses application = loader.platform().application();
            SerialVersion.declare(
                    type, application == null ? compiled : application.forSerialVersion(type.name, compiled));
        }
        try {
            return ClassFiles.write(type);
        } catch (MethodTooLargeException e) {
            throw new ClassFormatError(e.getMessage());
        }
    }

    private boolean isScript(String className) {
        return loader.versionWith(className) != null || loader.links().to(className) != null;
    }

    private boolean isSerializable(String supertype) {
        Class<?> type = load(supertype);
        return type != null && Serializable.class.isAssignableFrom(type);
    }

    private @Nullable Class<?> load(String supertype) {
        try {
            return loader.loadClass(supertype.replace('/', '.'));
        } catch (ClassNotFoundException missing) {
            // Ignore a missing supertype here. The JVM reports it later, when its subclass is defined.
            return null;
        }
    }
}

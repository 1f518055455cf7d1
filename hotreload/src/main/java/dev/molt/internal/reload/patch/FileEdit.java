package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.ClassShape;
import dev.molt.internal.reload.bytecode.CodeText;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.bytecode.SiteMatcher;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rewrite.Rewritten;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * An edit of one file that a patch can make.
 *
 * @param sites from each callback site of the old version to its successor, where it has one
 * @param editedConstructors the classes in which a constructor, or an initializer that it runs, was edited
 * @param changesPrivateMethods whether private methods have come or gone
 */
record FileEdit(
        ScriptLoader loader,
        LoadedFile loaded,
        Unit unit,
        Map<Site, Site> sites,
        List<FieldEdit> fields,
        Set<Class<?>> editedConstructors,
        boolean changesPrivateMethods) {

    /** Compares what the loader runs of the file with its new version. */
    static FileEdit of(ScriptLoader loader, Unit unit, BuildType buildType) throws NeedsSwap {
        LoadedFile loaded = loader.file(unit.path());
        Map<String, ClassNode> olds = ClassFiles.read(loaded.unit().file().classes());
        Map<String, ClassNode> news = ClassFiles.read(unit.file().classes());
        Optional<String> difference = ClassShape.difference(olds, news);
        if (difference.isPresent()) {
            throw new NeedsSwap(difference.get());
        }
        Rewritten oldFile = loaded.unit().rewritten(buildType);
        Rewritten newFile = unit.rewritten(buildType);
        Map<Site, Site> sites = SiteMatcher.match(oldFile.sites(), newFile.sites(), name -> name);
        requireSameLocalClasses(oldFile.sites(), sites);
        List<FieldEdit> fields = new ArrayList<>();
        Set<Class<?>> editedConstructors = new HashSet<>();
        boolean changesPrivateMethods = false;
        for (ClassNode after : news.values()) {
            ClassNode before = requireNonNull(olds.get(after.name));
            requireSameSetUp(before, olds, after, news);
            Class<?> type = loader.load(after.name);
            if (!code(before, "<init>").equals(code(after, "<init>"))) {
                if (Enum.class.isAssignableFrom(type)) {
                    throw new NeedsSwap("an enum's constructor was edited");
                }
                editedConstructors.add(type);
            }
            boolean isComponent = Component.class.isAssignableFrom(type);
            fields.addAll(FieldEdit.between(before, oldFile, after, newFile, isComponent));
            changesPrivateMethods |= !privateMethods(before).equals(privateMethods(after));
        }
        return new FileEdit(loader, loaded, unit, sites, fields, editedConstructors, changesPrivateMethods);
    }

    boolean editsConstructorOf(Class<?> type) {
        return editedConstructors.stream().anyMatch(edited -> edited.isAssignableFrom(type));
    }

    /** Anonymous classes are numbered in order, so after a move, an object of one would run its neighbour's code. */
    private static void requireSameLocalClasses(List<Site> olds, Map<Site, Site> successors) throws NeedsSwap {
        for (Site old : olds) {
            Site successor = successors.get(old);
            if (old.isClass() && (successor == null || !successor.id().equals(old.id()))) {
                throw new NeedsSwap("the anonymous or local class from " + old.place() + " has moved");
            }
        }
    }

    /** Static blocks and the making of an enum's constants run once for a class, so only a new class runs their new code. */
    private static void requireSameSetUp(
            ClassNode before, Map<String, ClassNode> olds, ClassNode after, Map<String, ClassNode> news)
            throws NeedsSwap {
        boolean isEnum = (after.access & Opcodes.ACC_ENUM) != 0;

        if (!code(before, "<clinit>").equals(code(after, "<clinit>"))
                && !StaticBlocks.textOf(before, olds).equals(StaticBlocks.textOf(after, news))) {
            throw new NeedsSwap(
                    isEnum ? "an enum's constants or static block were edited" : "a static block was edited");
        }
    }

    private static List<String> code(ClassNode type, String methodName) {
        return type.methods.stream()
                .filter(method -> method.name.equals(methodName))
                .map(CodeText::of)
                .toList();
    }

    private static Set<String> privateMethods(ClassNode type) {
        return type.methods.stream()
                .filter(method -> ClassShape.isMovable(method) && (method.access & Opcodes.ACC_SYNTHETIC) == 0)
                .map(method -> method.access + method.name + method.desc)
                .collect(Collectors.toSet());
    }
}

package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.bytecode.Annotations;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.plan.Program;
import dev.molt.internal.reload.plan.Unit;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;

/**
 * Makes a save wait if it edits the values of a script's annotation while the game holds that annotation's object, as
 * from {@code getAnnotation}. The object would keep the old values. It does not record which member it came from, so it
 * cannot be updated.
 */
final class HeldAnnotations {
    /** The map key for the annotations on the class itself, as opposed to those on its members. */
    private static final String THE_CLASS = "";

    private HeldAnnotations() {}

    static void requireNoneEdited(LiveWorld world, ClassMapping mapping) {
        Program before = mapping.before().program();
        for (String path : mapping.editedCode()) {
            Unit now = requireNonNull(mapping.after().program().unit(path));
            requireNonNull(before.unit(path)).file().classes().forEach((name, old) -> {
                byte[] successor = now.file().classes().get(name);
                if (successor != null && namesAnAnnotation(before, name)) {
                    Map<String, List<AnnotationNode>> news = annotationsOf(successor);
                    annotationsOf(old)
                            .forEach((member, annotations) -> annotations.stream()
                                    .filter(each -> isEdited(each, news.getOrDefault(member, List.of())))
                                    .forEach(each -> requireNotHeld(name, member, each, world, mapping)));
                }
            });
        }
    }

    /**
     * Whether the class mentions an annotation that a script declares. This cheap test lets most saves skip parsing.
     */
    private static boolean namesAnAnnotation(Program program, String className) {
        return requireNonNull(program.classNamed(className)).mentioned().stream()
                .map(program::classNamed)
                .anyMatch(type -> type != null && (type.access() & Opcodes.ACC_ANNOTATION) != 0);
    }

    private static boolean isEdited(AnnotationNode old, List<AnnotationNode> news) {
        return news.stream()
                .anyMatch(now ->
                        now.desc.equals(old.desc) && !Annotations.toText(now).equals(Annotations.toText(old)));
    }

    private static void requireNotHeld(
            String className, String member, AnnotationNode edited, LiveWorld world, ClassMapping mapping) {
        Class<?> kind = mapping.before().load(Type.getType(edited.desc).getInternalName());
        List<Object> held = kind == null || mapping.isRemadeByHooks()
                ? List.of()
                : LiveObjects.of(Set.of(kind), world, mapping.before());
        if (kind == null || held.isEmpty()) {
            return;
        }
        Class<?> type = requireNonNull(mapping.before().load(className));
        if (elementsNamed(member, type)
                .map(each -> each.getAnnotation(kind.asSubclass(Annotation.class)))
                .anyMatch(held::contains)) {
            throw new SaveWaits(
                    SourceFacts.placeOf(type, member.indexOf('(') < 0 ? member : THE_CLASS),
                    "the game holds an @" + kind.getSimpleName()
                            + " that was edited here, and it would keep its old values");
        }
    }

    private static Stream<? extends AnnotatedElement> elementsNamed(String member, Class<?> type) {
        if (member.equals(THE_CLASS)) {
            return Stream.of(type);
        }
        return member.indexOf('(') < 0
                ? Stream.ofNullable(Layout.of(type).declaredField(member))
                : Stream.of(type.getDeclaredMethods())
                        .filter(method -> member.equals(method.getName() + Type.getMethodDescriptor(method)));
    }

    /** Returns the class's runtime annotations, keyed by a field's name, or by a method's name and descriptor. */
    private static Map<String, List<AnnotationNode>> annotationsOf(byte[] classFile) {
        ClassNode type = ClassFiles.readDeclarations(classFile);
        Map<String, List<AnnotationNode>> all = new LinkedHashMap<>();
        all.put(THE_CLASS, type.visibleAnnotations);
        type.fields.forEach(field -> all.put(field.name, field.visibleAnnotations));
        type.methods.forEach(method -> all.put(method.name + method.desc, method.visibleAnnotations));
        all.values().removeIf(Objects::isNull);
        return all;
    }
}

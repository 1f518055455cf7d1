package dev.molt.internal.tools.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.Asset;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.TypeRules;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.kit.Sprite;
import dev.molt.kit.TileMap;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Finds the files that a scene names in its scripts' {@link Asset} properties, and that are not in assets/. */
final class MarkedAssets {
    private final Project project;
    private final Set<String> problems = new LinkedHashSet<>();

    private MarkedAssets(Project project) {
        this.project = project;
    }

    /**
     * Returns an error message for each missing file. The components {@code Sprite} and {@code TileMap} are skipped,
     * because {@link ProjectCheck} checks their files itself, content included.
     */
    static Set<String> missing(SceneData scene, ScriptList scripts, Project project) {
        MarkedAssets search = new MarkedAssets(project);
        scene.actors()
                .forEach(actor -> actor.components().forEach(component -> {
                    Script script = scripts.findStored(component.script());
                    if (script != null && script.type() != Sprite.class && script.type() != TileMap.class) {
                        search.visit(script.type(), component.values(), false, Script.simpleName(component.script()));
                    }
                }));
        return search.problems;
    }

    private void visit(Type type, JsonNode value, boolean isMarked, String place) {
        Class<?> raw = TypeRules.erasure(type);
        if (raw == String.class) {
            if (isMarked && !value.asText("").isEmpty()) {
                project.whyUnreadable(value.asText()).ifPresent(why -> problems.add(place + " lacks its file. " + why));
            }
        } else if (Map.class.isAssignableFrom(raw) && value.isArray()) {
            value.forEach(pair -> visit(TypeRules.itemOf(type), pair.path(1), isMarked, place));
        } else if (raw.isArray() || Map.class.isAssignableFrom(raw) || Collection.class.isAssignableFrom(raw)) {
            value.forEach(item -> visit(TypeRules.itemOf(type), item, isMarked, place));
        } else {
            for (Field field : Layout.of(raw).instanceFields()) {
                if (value.has(field.getName())) {
                    visit(
                            field.getGenericType(),
                            value.path(field.getName()),
                            field.isAnnotationPresent(Asset.class),
                            place + "." + field.getName());
                }
            }
        }
    }
}

package trial;

import com.google.gson.*;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import java.lang.reflect.Type;
import java.util.*;

public class Work {
    enum Kind { @SerializedName("sword") SWORD, SHIELD }
    public record Place(int x, int y) {}
    public static class Held {
        Kind kind;
        Place place;
        //+ Integer charge;
        Map<Kind, Integer> counts = new LinkedHashMap<>();
        void wear() { Marks.ran("held"); counts.merge(kind, place.x(), Integer::sum); }
    }

    static final Type ITEMS = new TypeToken<List<Held>>() {}.getType();
    final Gson gson = new GsonBuilder()
            .registerTypeAdapter(Place.class, (JsonSerializer<Place>) (place, type, context) -> context.serialize(Map.of("x", place.x() + 1)))
            .create();
    final TypeAdapter<Held> adapter = gson.getAdapter(Held.class);
    List<Held> items = new ArrayList<>();

    public String step(int frame) {
        Marks.ran("driver");
        Held item = new Held();
        item.kind = Kind.values()[frame % 2];
        item.place = new Place(frame, 0);
        //+ if (Marks.isLast(frame)) item.charge = frame;
        items.add(adapter.fromJsonTree(adapter.toJsonTree(item)));
        if (items.size() > 5) items.remove(0);
        items.forEach(Held::wear);
        String saved = gson.toJson(items, ITEMS);
        items = gson.fromJson(saved, ITEMS);
        return saved;
    }
}

package tinyjedis.playground;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.util.Locale;

/** One line of JSON for each value, with enum constants in lower case. */
final class Json {
    private static final JsonSerializer<Enum<?>> LOWER_CASE =
            (constant, type, context) -> new JsonPrimitive(id(constant));

    static final Gson GSON = new GsonBuilder()
            .registerTypeHierarchyAdapter(Enum.class, LOWER_CASE)
            .create();

    private Json() {}

    static String id(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}

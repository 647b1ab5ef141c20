package dev.kernelsmith.processor.javac;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Reads annotations through their mirrors, which still works where javac has found an error in one. */
final class Annotations {
    private Annotations() {}

    static @Nullable AnnotationMirror find(Element element, Class<?> annotation) {
        for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
            if (mirror.getAnnotationType().asElement() instanceof TypeElement type
                    && type.getQualifiedName().contentEquals(annotation.getName())) {
                return mirror;
            }
        }
        return null;
    }

    /** {@return the values written for the attribute: none, one, or the elements of an array} */
    static <T> List<T> values(AnnotationMirror mirror, String attribute, Class<T> kind, Location at) {
        List<T> values = new ArrayList<>();
        mirror.getElementValues().forEach((key, written) -> {
            if (!key.getSimpleName().contentEquals(attribute)) return;
            for (Object each : written.getValue() instanceof List<?> list ? list : List.of(written)) {
                Object value = ((AnnotationValue) each).getValue();
                if (!kind.isInstance(value)) {
                    throw Problem.INVALID_JAVA
                            .at(at, "`" + attribute + "` of the annotation is not a fitting constant")
                            .untilGenerated();
                }
                values.add(kind.cast(value));
            }
        });
        return values;
    }
}

//! `Debug` and `Default` for generic types, where `derive` would ask them of every parameter.

/// Implements `Debug`, which shows the type's name and these fields, or results of methods.
macro_rules! debug_fields {
    ([$($generics:tt)*] $name:ident<$($argument:tt),*> $(, $field:ident $(($($none:tt)*))?)*) => {
        impl<$($generics)*> std::fmt::Debug for $name<$($argument),*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name))
                    $(.field(stringify!($field), &self.$field $(($($none)*))?))*
                    .finish_non_exhaustive()
            }
        }
    };
}

/// Implements `Default`, in which a field without a value has its own default.
macro_rules! default_fields {
    ([$($generics:tt)*] $type:ty { $($field:ident $(: $value:expr)?),* $(,)? }) => {
        impl<$($generics)*> Default for $type {
            #[inline]
            fn default() -> Self {
                Self { $($field: default_fields!(@ $($value)?)),* }
            }
        }
    };
    (@) => { Default::default() };
    (@ $value:expr) => { $value };
}
